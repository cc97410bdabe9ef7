"""Jobs that misbehave, for a worker process to import."""

import os
import time

from warband_core.errors import Illegal


def own_pid(_):
    return os.getpid()


def sleep(_, flag=None):
    if flag:
        flag.touch()
    time.sleep(600)


def allocate(_, size):
    return len(bytearray(size))


def crash(_):
    os._exit(3)


def refuse(_):
    raise Illegal("W7", "No.", "out-of-reach")

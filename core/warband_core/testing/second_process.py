"""Refereeing games again in other processes, where sets have another order."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from warband_core.game.audit.recheck import Recheck, recheck
from warband_core.log.log import Log
from warband_core.log.sealing import Opening
from warband_core.rules.loading.catalogue import Catalogue
from warband_core.testing.faults import PluginFault
from warband_core.testing.playout import Playout

_Job = tuple[list[str], list[tuple[list[bytes], list[bytes]]]]
"""Plugin files, and each game's lines and openings."""


def check_in_second_process(plugin: str, files: Sequence[Path], played: Sequence[Playout]) -> None:
    logs = [each.game.log for each in played]
    games = [(log.lines, [opening.line for opening in log.openings.values()]) for log in logs]
    job = msgspec.json.encode(([str(file) for file in files], games))
    for said in answers_elsewhere(plugin, __name__, job):
        answers = msgspec.json.decode(said, type=list[Recheck])
        differing = [
            (playout.moves_by_seq[found.seq], number)
            for number, (playout, found) in enumerate(zip(played, answers, strict=True))
            if found.seq is not None
        ]
        if differing:
            length, number = min(differing)
            playout, found = played[number], answers[number]
            why = "referees otherwise in another process; does it go through a set, or use hash()?"
            cause = [found.why, *(f"Here:  {event}" for event in found.recorded[:1])]
            cause += [f"There: {event}" for event in found.now[:1]]
            fault = playout.fault("random-outcome", why, "\n".join(cause))
            fault.setting, fault.moves = str(playout.setting), playout.moves[:length]
            raise fault


def answer() -> None:
    files, games = msgspec.json.decode(sys.stdin.buffer.read(), type=_Job)
    catalogue = Catalogue.installed(map(Path, files))
    logs = [Log(lines, map(Opening.parse, openings)) for lines, openings in games]
    send_answer([recheck(log, catalogue) for log in logs])


def answers_elsewhere(plugin: str, module: str, job: bytes) -> Iterator[bytes]:
    """What a module's `answer` makes of a job on its standard input, in each other process."""
    # Two, since one may happen to order a small set as this process does.
    for seed in [s for s in "123" if s != os.environ.get("PYTHONHASHSEED")][:2]:
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"import {module} as it; it.answer()"],
            input=job,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        if done.returncode:
            said = done.stderr.decode(errors="replace")[-1000:]
            raise PluginFault(plugin, "crash", "fails in another process", said)
        yield done.stdout.splitlines()[-1]


def send_answer(found: object) -> None:
    sys.stdout.flush()  # Whatever the plugin printed comes first.
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(found))

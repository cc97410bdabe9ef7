"""The `warband` command. Each subcommand imports what it needs when it runs, so help is quick."""

import gc
import io
import os
import sys

import click

from warband_service.cli.backup import backup, copy, new_key, restore
from warband_service.cli.notify import notify_test
from warband_service.cli.pack import pack
from warband_service.cli.plugin import plugin
from warband_service.cli.recheck import recheck
from warband_service.cli.replay import replay
from warband_service.cli.serve import demo, serve
from warband_service.cli.simulate import simulate
from warband_service.cli.token import token
from warband_service.cli.verify import verify


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="warband", prog_name="warband")
def main() -> None:
    """Referee tabletop battles, and prove what happened in them.

    Exit status: 0 fine, 1 a check failed, 2 bad usage or unreadable input.
    """
    # Start-up makes no garbage, and nothing here multiplies matrices: each cost a tenth of it.
    gc.set_threshold(100_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream, errors in ((sys.stdout, "replace"), (sys.stderr, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file in its code page, which lacks most of the world's names.
            # A name that a terminal cannot spell is no reason to crash.
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=stream.encoding if is_chosen else "utf-8", errors=errors)


for command in (serve, demo, backup, restore, copy, new_key, replay, verify, token, pack, simulate):
    main.add_command(command)
main.add_command(plugin)
main.add_command(recheck)
main.add_command(notify_test)

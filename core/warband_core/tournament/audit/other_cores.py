"""Auditing a large tournament's games on the machine's other cores.

The audit goes through the games from the first, and assistants from the last. It takes what they
have found when it gets there, and never waits. So an assistant that is slow, fails or has other
plugins costs some speed, and changes nothing in the report.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import NamedTuple

from warband_core.log.archive import Archive
from warband_core.rules.loading.catalogue import IN_PROGRAM, Catalogue
from warband_core.tournament.audit.games import Finding, GameAuditor
from warband_core.tournament.tournament import Tournament

ENTRIES_PER_ASSISTANT = 4000
"""Fewer are audited in about the time that it takes a process to start."""


class _Job(NamedTuple):
    plugin_files: list[Path]
    plugins: list[object]
    archive: Archive
    """With this assistant's share of the games."""
    receipts: Sequence[str]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.contextmanager
def assisted(
    archive: Archive, catalogue: Catalogue, receipts: Sequence[str], cores: int | None
) -> Iterator[dict[str, Finding]]:
    """Gives what assistants find, by game, as it comes in. They end with the block."""
    found: dict[str, Finding] = {}
    games = list(archive.games.items())
    entries = sum(len(game.lines) for _, game in games)
    count = min((cores or usable_cores()) - 1, entries // ENTRIES_PER_ASSISTANT, len(games) - 1)
    with contextlib.ExitStack() as assistants:
        for first in range(count if _can_be_loaded_elsewhere(catalogue) else 0):
            share = replace(archive, games=dict(games[first::count]))
            job = _Job(catalogue.files, _identity(catalogue), share, receipts)
            with contextlib.suppress(OSError, RuntimeError):  # No process or thread is to be had.
                _start(job, found, assistants)
        yield found


def _can_be_loaded_elsewhere(catalogue: Catalogue) -> bool:
    is_python = bool(sys.executable) and not getattr(sys, "frozen", False)
    return is_python and all(plugin.origin != IN_PROGRAM for plugin in catalogue.plugins.values())


def _identity(catalogue: Catalogue) -> list[object]:
    """It differs if a plugin has been edited, installed or removed since the audit loaded it."""
    plugins = catalogue.plugins.values()
    return [*((p.name, p.origin, p.source, p.manifest.packs) for p in plugins), *catalogue.broken]


def _start(job: _Job, found: dict[str, Finding], until: contextlib.ExitStack) -> None:
    # Not multiprocessing, which would run the caller's own script again in each new process.
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__} as it; it.assist()"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )
    until.enter_context(process)
    listener = threading.Thread(target=_listen, args=(process, job, found), daemon=True)
    listener.start()
    until.callback(listener.join)
    until.callback(process.kill)


def _listen(process: "subprocess.Popen[bytes]", job: _Job, found: dict[str, Finding]) -> None:
    assert process.stdin
    assert process.stdout
    with contextlib.suppress(Exception):  # However it ends, the audit does what is left.
        with process.stdin:
            process.stdin.write(pickle.dumps(job))
        while True:
            name, finding = pickle.load(process.stdout)
            found[name] = finding


def assist() -> None:
    """An assistant's whole life: a job on its standard input, and findings on its output."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a plugin prints is no answer.
    job: _Job = pickle.load(sys.stdin.buffer)
    catalogue = Catalogue.installed(job.plugin_files)
    if _identity(catalogue) == job.plugins:
        auditor = GameAuditor(Tournament(job.archive.log(), catalogue), job.archive, job.receipts)
        for name in reversed(auditor.games):
            if name in job.archive.games:
                pickle.dump((name, auditor.audit(name)), answers)
                answers.flush()

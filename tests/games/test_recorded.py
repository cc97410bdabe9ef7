"""Every archive in this folder must still replay and audit. Drop one in to add a test.

A `NAME.json` beside `NAME.warband` pins what it replays to. To write one:

    warband replay --json NAME.warband > NAME.json

Only its `seq`, `result` and `state` are compared, so sentences may be reworded.
"""

import json
from pathlib import Path

import pytest

from tests.support.server import warband

HERE = Path(__file__).parent
ARCHIVES = sorted(HERE.rglob("*.warband"))


def answer_of(command, archive):
    done = warband(command, "--json", archive)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda archive: archive.stem)
def test_a_recorded_game_replays_and_audits(archive):
    report, replayed = answer_of("verify", archive), answer_of("replay", archive)
    assert (report["ok"], report["complete"]) == (True, True), report
    assert [entry["seq"] for entry in replayed["entries"]] == list(range(report["seq"] + 1))
    assert replayed["state"]
    if (pin := archive.with_suffix(".json")).exists():
        pinned = json.loads(pin.read_bytes())
        for part in ("seq", "result", "state"):
            assert replayed[part] == pinned[part]


def test_no_pin_has_lost_its_archive():
    assert ARCHIVES
    assert {pin.with_suffix(".warband") for pin in HERE.rglob("*.json")} <= set(ARCHIVES)

"""Rounds that were drawn on another day are drawn the same here. Run it on any new Python."""

from pathlib import Path

import pytest

from tests.draws.record import EVENTS
from tests.support.local_tournament import audit

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", EVENTS)
def test_a_stored_event_is_drawn_again(name):
    report = audit((HERE / f"{name}.warband").read_bytes())
    assert (report.faults, report.complete) == ([], True)
    assert sum(draw.verdict == "drawn" for draw in report.draws) >= 3


def test_the_releases_event_is_complete_with_its_draws_unchecked():
    report = audit((HERE.parent / "releases/format-1/tournament.warband").read_bytes())
    assert report.complete
    assert [(d.round, d.verdict, d.cause) for d in report.draws] == [
        (1, "unchecked", "no-commitment")
    ]

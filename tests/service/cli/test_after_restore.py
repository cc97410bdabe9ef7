"""What was lost with a restore is not mistaken for what came after it."""

import re
from itertools import islice
from types import SimpleNamespace
from uuid import uuid4

import pytest

from tests.support.client import refused, sent_events, succeeded
from tests.support.duel import duel
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament

NOTE = {"reason": "Noted"}


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    """A game backed up at entry 4, that lost entries 5 to 7 and has come to 9; and a tournament."""
    folder = tmp_path_factory.mktemp("restored")
    with Server(folder / "old") as old:
        game, event = duel(old), HostedTournament.create(old, ["Ann"])
        assert warband("backup", folder / "backup", *old.store).returncode == 0
        lost = issue_tokens(game, event, "Bo")
        succeeded(game.post("/rulings", "judge", NOTE))
    new = game.server = event.server = Server(folder / "new")
    assert warband("restore", folder / "backup", *new.store).returncode == 0
    with new:
        issued = issue_tokens(game, event, "Cy", after_restore=True)
        for _ in range(3):
            succeeded(game.post("/rulings", "judge", NOTE))
        yield SimpleNamespace(game=game, event=event, lost=lost, issued=issued)


def issue_tokens(game, event, name, after_restore=False):
    """The same writes at the same places: a restore takes the place of the first in each log."""
    if not after_restore:
        succeeded(game.post("/rulings", "judge", NOTE))
        event.do("/settings", cap=9)
    writes = [
        (game, "/seats/a1/token", "judge", None),
        (event, "/players", "organiser", {"name": name}),
        (event, "/judges", "organiser", {"name": name}),
        (event, "/players/p1/token", "organiser", None),
    ]
    keyed = [(*write, str(uuid4())) for write in writes]
    return [(write, succeeded(write[0].post(*write[1:]))) for write in keyed]


def test_no_lost_token_is_issued_again(restored):
    for (write, lost), (_, new) in zip(restored.lost, restored.issued, strict=True):
        assert (lost["seq"], lost["token"] != new["token"]) == (new["seq"], True)
        headers = {"Authorization": f"Bearer {lost['token']}"}
        refused(write[0].request("GET", "", headers=headers), 401, "bad-token")


def test_a_retry_still_gets_its_token(restored):
    for (log, *write), first in restored.issued:
        assert succeeded(log.post(*write)) == first


@pytest.mark.parametrize(("last_id", "first"), [(3, 4), (4, 5), (5, 5), (7, 5), (9, 5), (30, 5)])
def test_a_stream_resumed_from_before_the_restore_skips_nothing(restored, last_id, first):
    with restored.game.stream(None, last_id) as stream:
        assert [seq for seq, _ in islice(sent_events(stream), 10 - first)] == [*range(first, 10)]


def test_a_stream_resumed_from_after_the_restore_repeats_nothing(restored):
    with restored.game.stream(None, 6) as stream:
        ids = (found[1] for line in stream.iter_lines() if (found := re.match("id: (.*)", line)))
        declared = next(ids)
    assert int(declared) == 5
    with restored.game.stream(None, declared) as stream:
        assert next(sent_events(stream))[0] == 6


@pytest.mark.parametrize(("after", "first"), [(7, 8), (10, 5)])
def test_a_stream_asked_to_start_past_the_end_starts_at_the_restore(restored, after, first):
    game = restored.game
    with game.server.http.stream("GET", f"{game.path}/stream", params={"after": after}) as stream:
        assert next(sent_events(stream))[0] == first

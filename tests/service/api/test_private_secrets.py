"""Two games of two a side that differ in one private secret look the same to all who lack it."""

import io
import zipfile

import pytest

from tests.service.first_blood.test_secret_routes import imported, masked, read_by
from tests.service.web.seats import page_of, part
from tests.support import pockets
from tests.support.client import HostedGame, refused, sent_events, succeeded
from tests.support.pockets import NUMBERS
from tests.support.server import Server, warband
from tests.support.tournament import HostedTournament

ONE, OTHER = NUMBERS
SEATS = ["a1", "a2", "b1", "b2"]
VIEWERS = [*SEATS, "judge", None]
FOR_ANN = {"for": "a1", "reason": "Her phone is flat"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pockets"), "--plugin", pockets.__file__) as running:
        yield running


def slip(into, number=ONE):
    return {"type": "pockets.slip", "into": into, "number": number}


def show(number):
    return {"type": "pockets.show", "number": number}


def created(server):
    return HostedGame.create(server, ["warband", "pockets"], [["Ann", "Al"], ["Bo", "Bea"]])


def slipped(server, into, number=ONE):
    game = created(server)
    game.act("a1", slip(into, number))
    return game


def end(game):
    for seat in ("b1", "b2"):
        game.act(seat, {"type": "concede"})


def seen_by(game, viewer):
    seen = read_by(game, viewer) | {"page": page_of(game, *filter(None, [viewer]))}
    for more in ({}, FOR_ANN):
        for path, number in (("/checks", ONE), ("/checks", OTHER), ("/actions", 1)):
            answer = game.post(path, viewer, {"action": show(number), **more})
            seen[f"{path} {number} {more}"] = answer.status_code, answer.text
    seen["fork"] = game.post("/forks", viewer).status_code
    return masked(seen, game.id)


@pytest.mark.parametrize("into", ["a1", "b2", "nobody"])
def test_twins_differ_only_for_the_seat_that_acted_and_the_seat_that_was_told(server, into):
    twins = created(server), created(server)
    for game, (first, second) in zip(twins, [(ONE, OTHER), (OTHER, ONE)], strict=True):
        game.act("a1", slip(into, first))
        assert succeeded(game.post("/undo", "a1"))["status"] == "done"
        game.act("a1", slip(into, second))
        game.act("a2", slip("a", 7))
        assert succeeded(game.post("/undo", "a1"))["status"] == "requested"
    for viewer in VIEWERS:
        one, other = (seen_by(game, viewer) for game in twins)
        if viewer in ("a1", into):
            assert all(one[path] != other[path] for path in ("/log", "stream", "openings.jsonl"))
            assert (one[""] != other[""]) == (viewer == into)
        else:
            assert one == other, viewer
    copies = [(game, imported(game, "a1")) for game in twins]
    one, other = (masked(read_by(copy, None), game.id, copy.id) for game, copy in copies)
    assert one == other


@pytest.mark.parametrize("into", ["a1", "nobody"])
def test_the_result_opens_it_on_every_route_and_a_fork_seals_it_again(server, into):
    game = slipped(server, into)
    refused(game.post("/forks", "a2"), 409, "holds-secrets")
    audits = {viewer: succeeded(game.get("/audit", viewer)) for viewer in VIEWERS}
    assert [v for v, audit in audits.items() if audit["complete"]] == ["a1"] * (into == "a1")
    assert all(audit["ok"] for audit in audits.values())
    end(game)
    for copy in (game, imported(game, None)):
        seen = read_by(copy, None)
        for path in ("", "/log", "/board.svg", "stream", "openings.jsonl"):
            assert str(ONE) in str(seen[path]), path
        assert succeeded(copy.get("/audit"))["complete"]
    fork = HostedGame(server, succeeded(game.post("/forks", None, {"at": 1})))
    assert [s for s in SEATS if str(ONE) in str(fork.view(s))] == ["a1"] * (into == "a1")


@pytest.mark.parametrize(
    ("by", "into", "shown"),
    [("a1", "a1", True), ("a1", "a2", False), ("a1", "nobody", False), ("judge", "a1", False)],
)
def test_an_answer_and_its_retry_hold_only_what_the_caller_may_see(server, by, into, shown):
    game, body = created(server), {"action": slip(into), **(FOR_ANN if by == "judge" else {})}
    first, again = (succeeded(game.post("/actions", by, body, key="once")) for _ in range(2))
    assert first == again
    assert (str(ONE) in str(first)) == shown
    assert [v for v in VIEWERS if "sealed" not in game.entries(v)[1]["action"]] == ["a1"]


def test_team_mates_open_streams_share_no_frame_of_a_private_secret(server):
    game = slipped(server, "a")
    with game.stream("a1", 1) as anns, game.stream("a2", 1) as als:
        game.act("a1", slip("a1", OTHER))
        hers, his = (next(sent_events(stream))[1] for stream in (anns, als))
    assert (str(OTHER) in str(hers), str(OTHER) in str(his)) == (True, False)


@pytest.mark.parametrize("into", ["a1", "nobody"])
def test_a_tournaments_export_keeps_it_until_the_tables_result(server, into):
    event = HostedTournament.create(server, 2, rules=["warband", "pockets"])
    event.pair([["p1", "p2"]])
    game = event.game(event.table(1, 1))
    game.act("a1", slip(into))

    def knowing():
        files = {by: zipfile.ZipFile(io.BytesIO(event.export(by))) for by in [*event.tokens, None]}
        return {
            by
            for by, file in files.items()
            if any(str(ONE).encode() in file.read(name) for name in file.namelist())
        }

    assert knowing() == {"p1"}
    assert succeeded(event.get("/audit"))["ok"]
    game.act("b1", {"type": "concede"})
    assert knowing() == {*event.tokens, None}
    assert succeeded(event.get("/audit"))["complete"]


def test_a_replay_tells_only_what_its_exporter_may_see(server, tmp_path):
    game, file = slipped(server, "a1"), tmp_path / "game.warband"
    game.act("a2", slip("nobody", OTHER))
    for viewer, numbers in (("a1", [ONE]), ("b1", [])):
        file.write_bytes(game.export(viewer))
        told = warband("replay", file, "--plugin", pockets.__file__)
        assert (told.returncode, [n for n in NUMBERS if str(n) in told.stdout]) == (0, numbers)


def test_a_restored_backup_keeps_each_secret_from_the_same_viewers(tmp_path):
    plugin, backup = ("--plugin", pockets.__file__), tmp_path / "backup"
    with Server(tmp_path / "old", *plugin) as old:
        game = slipped(old, "a1")
        game.act("b1", slip("nobody", OTHER))
        states = [game.view(viewer)["state"] for viewer in VIEWERS]
    assert warband("backup", backup, "--data", old.data).returncode == 0
    game.server = Server(tmp_path / "new", *plugin)
    assert warband("restore", backup, *game.server.store).returncode == 0
    with game.server:
        assert [game.view(viewer)["state"] for viewer in VIEWERS] == states
        end(game)
        assert game.view()["state"]["pockets"]["held"] == {"a1": ONE, "nobody": OTHER}
        assert succeeded(game.get("/audit"))["complete"]


def shared(game, *seats, **look):
    """Whether the device asks to be passed, and the numbers that it shows."""
    html = page_of(game, *seats, by_script=True, **look)
    return bool(part(html, "hand-over")), [number for number in NUMBERS if str(number) in html]


def test_team_mates_at_one_device_hand_it_over_until_no_secret_of_theirs_is_left(server):
    game = slipped(server, "a", OTHER)
    assert shared(game, "a1", "a2") == (False, [OTHER])
    game.act("a2", slip("a2"))
    assert shared(game, "a1", "a2") == (True, [])
    assert shared(game, "a1", "a2", look="a1", since=2) == (False, [OTHER])
    assert shared(game, "a1", "a2", look="a2", since=2) == (False, [ONE, OTHER])
    game.act("a2", show(ONE))
    game.act("a2", slip("a2", 31_415_926_535))
    succeeded(game.post("/undo", "a2"))
    assert shared(game, "a1", "a2") == (False, [ONE, OTHER])
    html = page_of(game, "a1", "a2")
    assert "31415926535" not in html
    assert "export?as=spectator" in html


def test_a_look_does_not_pass_to_a_team_mate_with_other_secrets(server):
    game = slipped(server, "a2")
    game.act("a1", {"type": "concede"})
    assert "a2" in game.view()["waiting_for"]
    assert shared(game, "a1", "a2", look="a1", since=1) == (True, [])


@pytest.mark.parametrize(("into", "seats"), [("nobody", SEATS), ("a2", ["a1", "b1"])])
def test_no_hand_over_is_asked_for_a_secret_that_nobody_at_the_device_sees(server, into, seats):
    assert shared(slipped(server, into), *seats) == (False, [])

"""Two games that differ only in Ann's secret look the same to everybody else, on every route."""

import json
import re
from itertools import islice

import pytest

from tests.service.first_blood.table import (
    ANNS,
    BRIDGED,
    CONCEDE,
    REPORTED,
    card,
    created,
    muster,
    placing,
    profiles,
    reveal,
)
from tests.support.client import HostedGame, refused, sent_events, succeeded
from tests.support.dice import files_of

OUTSIDERS = ["b1", "judge", None]
VARYING = re.compile(r"[0-9a-f]{64}|\d{4}-\d\d-\d\dT[\d:.]+Z|[A-Za-z0-9+/]{43,}=")
PROBES = [
    muster("ogre"),
    muster("nobody"),
    card(0, 10, 40),
    card(1, 10, 12),
    card(0, 20, 10),
    card(1, 20, 10),
    reveal("a-1", (10, 10)),
    reveal("a-1", (10, 14)),
    reveal("a-1"),
    reveal("b-1", (10, 40), (10, 10)),
]


def streamed(game, viewer):
    with game.stream(viewer) as response:
        return list(islice(sent_events(response), game.view()["seq"] + 1))


def imported(game, exporter):
    answer = game.server.http.post("/v1/imports", content=game.export(exporter))
    return HostedGame(game.server, succeeded(answer))


def read_by(game, viewer):
    """What each route that only reads gives."""
    paths = ["", "/offers", "/log", "/board.svg", "/audit"]
    paths += [f"{p}?at={at}" for p in ("", "/board.svg") for at in range(game.view()["seq"] + 2)]
    answers = {path: game.request("GET", path, viewer) for path in paths}
    seen = {path: (answer.status_code, answer.text) for path, answer in answers.items()}
    return seen | {"stream": streamed(game, viewer)} | files_of(game.export(viewer))


def seen_by(game, viewer):
    """Every answer that a viewer can get from the game itself."""
    seen = read_by(game, viewer)
    for number, action in enumerate(PROBES):
        for more in ({}, {"for": "a1", "reason": "Her phone is flat"}):
            answer = game.post("/checks", viewer, {"action": action, **more})
            seen[f"check {number} {more}"] = answer.status_code, answer.text
    for at in range(game.view()["seq"] + 1):
        answer = game.post("/forks", viewer, {"at": at})
        fork = HostedGame(game.server, answer.json()) if answer.is_success else None
        seen[f"fork {at}"] = [fork.view(s)["state"] for s in fork.tokens] if fork else answer.text
    return masked(seen, game.id)


def seen_in_an_import(game):
    """Ann's own archive holds her secrets, and an import must not show them either."""
    copy = imported(game, "a1")
    return masked(read_by(copy, None) | {"fork": copy.post("/forks").text}, game.id, copy.id)


def seen_by_ann(game):
    seen = {path: game.get(path, "a1").text for path in ("", "/log")}
    openings = files_of(game.export("a1"))["openings.jsonl"]
    return masked(seen | {"stream": streamed(game, "a1"), "openings": openings}, game.id)


def masked(answers, *ids):
    """Without ids, times and hashes."""
    known = re.compile("|".join(map(re.escape, ids)))
    return {
        path: VARYING.sub("…", known.sub("ID", json.dumps(answer)))
        for path, answer in answers.items()
    }


def assert_twins(one, other):
    for viewer in OUTSIDERS:
        assert seen_by(one, viewer) == seen_by(other, viewer), viewer
    assert seen_in_an_import(one) == seen_in_an_import(other)
    # The comparison can tell: to Ann herself they differ.
    mine, others = seen_by_ann(one), seen_by_ann(other)
    assert all(mine[path] != others[path] for path in mine)


def test_twins_with_different_secret_lists(server):
    one, other = created(server), created(server)
    one.act("a1", muster("ogre"))
    other.act("a1", muster("levy", {"name": "Zouaves", "points": 9, "warriors": 3, "base_mm": 25}))
    assert_twins(one, other)


@pytest.mark.parametrize("rules", [REPORTED, BRIDGED], ids=["reported", "bridged"])
def test_twins_with_different_face_down_cards(server, rules):
    twins = placing(server, rules), placing(server, rules)
    for game, (first, second) in zip(twins, [(0, 2), (2, 1)], strict=True):
        game.act("a1", card(second))
        assert succeeded(game.post("/undo", "a1"))["status"] == "done"
        game.act("a1", card(first))
        game.act("b1", card(0, 10, 40))
        game.act("a1", card(second, 30))
    assert_twins(*twins)


def all_placed(server, first, second):
    game = placing(server)
    for seat, action in [
        ("a1", card(first)),
        ("b1", card(0, 10, 40)),
        ("a1", card(second, 20)),
        ("b1", card(1, 30, 40)),
        ("a1", card(1, 30)),
    ]:
        game.act(seat, action)
    return game


def test_twins_part_way_through_revealing(server):
    twins = all_placed(server, 0, 2), all_placed(server, 2, 0)
    for game in twins:
        game.act("a1", reveal("a-3", (30, 10)))
        game.act("b1", reveal("b-2", (30, 40)))
    assert_twins(*twins)


def test_refused_actions_do_not_say_what_a_card_is(server):
    twins = all_placed(server, 0, 2), all_placed(server, 2, 0)
    for viewer in OUTSIDERS:
        for more in ({}, {"for": "a1", "reason": "Her phone is flat"}):
            # One Warrior is right for the Ogre but too far out; for the Levy it is too few.
            body = {"action": reveal("a-1", (10, 20)), **more}
            one, other = (game.post("/actions", viewer, body) for game in twins)
            assert one.status_code in (403, 422)
            assert one.text == other.text


def test_a_judge_who_places_for_a_seat_is_not_shown_its_secret(server):
    game = placing(server)
    answer = game.act("judge", card(0), **{"for": "a1", "reason": "Her phone is flat"})
    assert list(answer["events"][1]) == ["sealed"]
    assert (profiles(game, "judge"), profiles(game, "a1")) == ({"a-1": None}, {"a-1": 0})
    assert [note["flagged"] for note in succeeded(game.get("/audit"))["notes"]] == [True]


def test_open_streams_each_get_their_own_view_of_one_entry(server):
    game = placing(server)
    with game.stream("a1", 7) as anns, game.stream("b1", 7) as bos, game.stream(None, 7) as public:
        game.act("a1", card(0))
        hers, *others = (next(sent_events(stream))[1] for stream in (anns, bos, public))
    assert hers["action"] == card(0)
    for entry in others:
        assert list(entry["action"]) == list(entry["events"][1]) == ["sealed"]
        assert "ogre" not in json.dumps(entry, ensure_ascii=False).lower().partition("receipt")[0]


def test_both_lists_are_public_once_both_are_in_and_that_is_not_undone_alone(server):
    game = created(server)
    game.act("a1", muster(*ANNS))
    assert game.view("b1")["state"]["first-blood"]["lists"] == {}
    game.act("b1", muster("riders"))
    assert [p["id"] for p in game.view()["state"]["first-blood"]["lists"]["a"]] == ANNS
    assert succeeded(game.post("/undo", "b1"))["status"] == "requested"


def test_a_reveal_is_not_undone_alone(server):
    game = all_placed(server, 0, 2)
    game.act("a1", reveal("a-1", (10, 10)))
    assert succeeded(game.post("/undo", "a1"))["status"] == "requested"
    assert profiles(game, None)["a-1"] == 0


def test_conceding_looking_and_undoing_alone_is_refused(server):
    game = placing(server)
    game.act("a1", card(2))
    game.act("b1", CONCEDE)
    assert profiles(game, "b1") == {"a-1": 2}
    asked = succeeded(game.post("/undo", "b1"))
    assert asked["status"] == "requested"
    refused(game.post(f"/undo/{asked['seq']}/accept", "b1"), 403)
    refused(game.post("/actions", "b1", {"action": card(0, 10, 40)}), 422, "game-over")
    assert game.view()["result"]["winner"] == "a"


def test_a_result_opens_everything_for_good_but_later_secrets_are_new(server):
    twins = placing(server), placing(server)
    for game, later in zip(twins, (0, 1), strict=True):
        game.act("a1", card(2))
        refused(game.post("/forks"), 409, "holds-secrets")
        game.act("b1", CONCEDE)
        assert succeeded(game.get("/audit"))["complete"]
        succeeded(game.post("/undo", "judge", {"reason": "A slip of the thumb"}))
        game.act("b1", card(0, 10, 40))
        game.act("a1", card(later, 30))
        for viewer in ("judge", None):
            assert profiles(game, viewer) == {"a-1": 2, "b-1": None, "a-2": None}
            assert game.entries(viewer)[8]["action"] == card(2)
            assert streamed(game, viewer)[8][1]["action"] == card(2)
        assert profiles(imported(game, None), None, at=8) == {"a-1": 2}
        assert not succeeded(game.get("/audit"))["complete"]
    assert_twins(*twins)


def test_a_fork_of_a_finished_game_seals_its_cards_again(server):
    game = placing(server)
    game.act("a1", card(2))
    game.act("b1", CONCEDE)
    fork = HostedGame(server, succeeded(game.post("/forks", None, {"at": 8})))
    assert (profiles(fork, "a1"), profiles(fork, "b1")) == ({"a-1": 2}, {"a-1": None})
    fork.act("a1", CONCEDE)
    assert succeeded(fork.get("/audit"))["complete"]

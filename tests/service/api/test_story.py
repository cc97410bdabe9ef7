"""Telling and erasing over HTTP: alone, against the clock, with a bot, and in a tournament."""

from dataclasses import replace
from unittest import mock

from tests.service.api.test_forks_and_imports import fork, take_in
from tests.service.limits.watching import soon
from tests.service.web.seats import page_of, part
from tests.support.client import HostedGame, refused, sent_events, succeeded
from tests.support.duel import CONCEDE, MUSTER, STEP_BACK, STRIKE
from tests.support.tournament import HostedTournament
from warband_core.game.start import start_game
from warband_core.log.archive import read_archive


def tell(game, by, text="Dusk falls.", **more):
    response = game.post("/story", by, {"text": text, **more})
    assert response.status_code == 201, response.text
    return response.json()["seq"]


def erase(game, by, seq):
    return game.request("DELETE", f"/texts/{seq}", by)


def test_paragraphs_are_kept_and_stay_text(game):
    game.act("a1", STRIKE, narration="Up.\nDown.")
    tell(game, "b1", " <i>{a1}</i> swings. \r\n\r\nShe reels.\n", about=5)
    blow, answer = game.entries()[5:]
    assert blow["narration"] == "Up.\nDown."
    assert answer["narration"] == "<i>{a1}</i> swings.\n\nShe reels."
    assert answer["action"] == {"type": "tell", "about": 5}
    page = page_of(game, "a1")
    assert "Up.\nDown." in part(page, "passage-5")
    assert "Up." not in part(page, "entry-5")
    assert ">&lt;i&gt;{a1}&lt;/i&gt; swings.</p>" in part(page, "passage-6")
    assert "<i>" not in page


def test_the_story_and_its_erasure_make_no_after_stale(game):
    succeeded(erase(game, "b1", tell(game, "b1")))
    game.act("a1", STEP_BACK, after=4)
    tell(game, "b1")
    for after in (4, 6, 9):
        refused(game.post("/undo", "a1", {"after": after}), 409, "stale")
    assert succeeded(game.post("/undo", "a1", {"after": 7}))["status"] == "done"


def test_a_proposed_ending_waits_and_a_second_tap_still_repeats_a_ruling(game):
    asked = succeeded(game.post("/rulings", "a1", {"reason": "Draw?"}))["seq"]
    tell(game, "b1")
    succeeded(game.post(f"/rulings/{asked}/accept", "b1"))
    ruling = {"reason": "Foul.", "result": {"winner": "a"}}
    first = succeeded(game.post("/rulings", "judge", ruling))
    tell(game, "a1")
    assert succeeded(game.post("/rulings", "judge", ruling)) == first


def test_the_story_neither_stops_nor_feeds_a_clock(server, machine):
    game = HostedGame.create(server, clock={"seconds": 60, "increment": 5})
    machine.wait(10)
    succeeded(erase(game, "a1", tell(game, "a1")))
    machine.wait(10)
    assert game.view()["clock"] == {"left": {"a": 40, "b": 40}, "running": ["a", "b"]}
    game.act("a1", MUSTER)
    machine.wait(40)
    tell(game, "b1", "Wait!")
    succeeded(game.post("/claim", "a1"))
    assert succeeded(game.get("/audit"))["complete"]


def test_a_bot_plays_on_while_the_story_is_told(server):
    game = HostedGame.create(server, bots={"b1": "look-ahead"})
    game.act("a1", MUSTER)
    soon(lambda: tell(game, "a1") and game.view()["waiting_for"] == ["a1"])
    assert "b1" in {entry["by"] for entry in game.entries()}
    assert succeeded(game.get("/audit"))["ok"]


def test_erased_words_are_gone_wherever_they_were_shown(game):
    said = tell(game, "b1", "Rosebud")
    tell(game, "a1", "Who?", about=said)

    def shown():
        with game.stream(last_event_id=said - 1) as stream:
            streamed = next(sent_events(stream))
        openings = read_archive(game.export()).openings
        places = (streamed, openings, game.entries(), fork(game).entries(), page_of(game, "a1"))
        return ["Rosebud" in str(place) for place in places]

    assert all(shown())
    refused(erase(game, "a1", said), 403, "not-yours")
    refused(erase(game, "b1", 99), 404, "no-such-entry")
    succeeded(erase(game, "b1", said))
    assert not any(shown())
    assert succeeded(game.get("/audit"))["complete"]


def test_a_seat_cannot_erase_why_a_judge_acted_for_it(game):
    game.act("judge", STRIKE, **{"for": "a1", "reason": "Asleep"})
    refused(erase(game, "a1", 5), 403, "not-yours")


def test_a_fork_links_to_its_parent_and_a_seat_erases_what_its_judge_told(game):
    said = tell(game, "judge")
    child = fork(game, judge=False)
    assert f'href="/games/{game.id}?at={said}"' in part(page_of(child), "parent")
    succeeded(erase(child, "b1", said))
    assert succeeded(child.get("/audit"))["complete"]
    imported = take_in(game.server, game.export())
    assert "Dusk falls." in part(page_of(imported), "passage-5")


def test_much_story_pushes_no_move_or_refusal_off_the_page(game):
    game.act("a1", STRIKE)
    asked = succeeded(game.post("/undo", "b1"))["seq"]
    succeeded(game.post(f"/undo/{asked}/decline", "a1"))
    for _ in range(45):
        tell(game, "b1")
    page = page_of(game, "b1", at=asked + 1)
    assert all(part(page, each) for each in ("entry-1", "entry-5", "refused"))
    assert not part(page, "from-here")
    assert not part(page, "passage-8")
    assert part(page_of(game, "b1", log="all"), "passage-8")


def test_an_old_game_takes_no_story_and_offers_none(server):
    def old(new, *rest):
        return start_game(replace(new, format=1), *rest)

    with mock.patch("warband_service.hosting.kinds.creation.start_game", old):
        game = HostedGame.create(server)
    game.act("a1", MUSTER, narration="Rosebud")
    refused(game.post("/story", "a1", {"text": "Dusk."}), 409, "old-format")
    refused(erase(game, "a1", 1), 409, "old-format")
    page = page_of(game, "a1")
    assert "Rosebud" in page
    assert not [each for each in ("data-tell", "/texts/") if each in page]
    assert "Rosebud" in str(fork(game).entries())
    succeeded(erase(game, "judge", 1))
    assert succeeded(game.get("/audit"))["complete"]


def test_table_talk_and_an_epilogue_leave_a_tournaments_result_and_audit_alone(server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy"], rules=["warband"])
    event.pair([["p1", "p2"], ["p3", None]])
    game = event.game(event.table(1, 1))
    tell(game, "p2", "Good luck, Ann.")
    refused(game.post("/story", "p3", {"text": "Boo."}), 403, "spectator")
    game.act("p1", CONCEDE)
    event.do("/finish")
    pinned, seq = event.table(1, 1), event.view()["seq"]
    succeeded(erase(game, "organiser", tell(game, "p1", "Well played.")))
    tell(game, "organiser")
    assert (event.table(1, 1), event.view()["seq"]) == (pinned, seq)
    assert succeeded(event.get("/audit"))["complete"]
    assert "Good luck" in event.get("/players/p1/mentions", "organiser").text
    assert "Good luck" not in str(fork(game).entries())


def test_talk_does_not_take_up_a_leagues_game(server):
    event = HostedTournament.create(server, 2, system="league", rules=["warband"])
    succeeded(event.post("/games", "p1", {"players": ["p1", "p2"]}))
    game = event.game(event.table(1, 1))
    said = tell(game, "p2", "Not this week.")
    assert event.table(1, 1)["arranged"]["agreed"] == ["p1"]
    succeeded(event.delete("/games/1", "p2"))
    succeeded(erase(game, "p2", said))
    assert succeeded(event.get("/audit"))["ok"]

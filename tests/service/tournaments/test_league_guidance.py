"""What a league's pages tell people who have not read the manual."""

import re

from msgspec.structs import fields, replace

from tests.service.web.test_tournament_tasks import html
from tests.support.client import succeeded
from tests.support.tournament import ORGANISER, HostedTournament
from warband_core.tournament.setup import Settings
from warband_core.tournament.story.settings import settings_changed


def part(event, path, by, id):
    """The element with that id, if the page has one."""
    found = re.search(rf'<(\w+)[^>]* id="{id}".*?</\1>', html(event, path, by).text, re.DOTALL)
    return found and found[0]


def play(event, winner, loser):
    table = event.do("/games", players=[winner, loser])["table"]
    event.result(1, table, winner)


def test_a_drawn_final_is_explained_wherever_its_winner_is_named(server):
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy"], system="league")
    play(event, "p2", "p1")
    play(event, "p2", "p3")
    play(event, "p1", "p3")
    event.do("/cut", size=2)
    assert "final" in part(event, "", ORGANISER, "next-title")
    event.pair()
    for by, path in [("p1", ""), (ORGANISER, ""), (None, "/projector")]:
        assert 'role="timer"' not in html(event, path, by).text
    assert 'data-higher-seed="Bo"' in html(event, "", "p1").text
    event.do("/rounds/2/clock", do="start")
    assert 'role="timer"' in html(event, "", "p1").text

    event.result(2, 1, None, vp={"p1": 9, "p2": 9})
    for by, path in [("p1", ""), (ORGANISER, ""), (None, "/bracket"), (None, "/standings")]:
        assert re.search("9–9.*Bo.*Ann.*seed", part(event, path, by, "how-won")), path
    fates = [part(event, "/standings", None, f"rank-p{n}") for n in (1, 2, 3)]
    assert [re.findall(r"data-fate>(\w+)", row) for row in fates] == [["lost"], ["won"], []]
    assert "data-fate" not in html(event, "/print/standings?round=1").text
    event.do("/finish")
    assert "seed" in succeeded(event.get("/audit"))["tie"]


def test_who_has_nobody_left_to_play_is_told_and_so_is_the_organiser(server):
    event = HostedTournament.create(server, 4, system="league", most_games=2, most_against=1)
    play(event, "p1", "p2")
    play(event, "p2", "p3")
    assert not part(event, "", ORGANISER, "short-of-games")
    assert not part(event, "", "p4", "blocked")
    play(event, "p3", "p1")
    assert re.findall(r"/players/(p\d)", part(event, "", ORGANISER, "short-of-games")) == ["p4"]
    for path in ("", "/opponents"):
        assert 'data-why="no-opponent"' in part(event, path, "p4", "blocked")
    event.enter("Late")
    assert not part(event, "", "p4", "blocked")


def test_the_desk_keeps_the_sign_up_link_and_calls_off_no_reported_game(server):
    event = HostedTournament.create(server, 2, system="league", registration=True)
    event.do("/games", "p1", players=["p1", "p2"])
    assert part(event, "", ORGANISER, "call-off-all")
    event.result(1, 1, "p1", "p1")
    assert not part(event, "", ORGANISER, "call-off-all")
    assert "/sign-up" in part(event, "", ORGANISER, "signing-up")


def test_the_audit_does_not_put_a_players_steps_down_to_staff(server):
    event = HostedTournament.create(server, 2, system="league", registration=True)
    play(event, "p1", "p2")
    event.enter("Eve", by=None)
    event.do("/rounds/1/tables/1/disputes", "p2", reason="Misread")
    event.result(1, 1, "p2", reason="Checked")
    staff, players = (part(event, "/audit", None, id) for id in ("changes", "by-players"))
    for word, by_staff in [("Eve", False), ("Misread", False), ("Checked", True)]:
        assert (word in staff, word in players) == (by_staff, not by_staff)


def test_the_games_clocks_are_stated_to_players_and_on_the_projector(server):
    event = HostedTournament.create(
        server, 2, system="league", rules=["warband"], clock={"per_move": 3 * 86_400}
    )
    event.do("/games", players=["p1", "p2"])
    for by, path in [("p1", ""), ("p1", "/rounds/1/tables/1"), (None, "/projector")]:
        assert re.search("data-game-clock>[^<]*3 days", html(event, path, by).text), path


def test_every_setting_has_words_of_its_own_for_the_log():
    told = set()
    for field in fields(Settings):
        off, on = (replace(Settings(), **{field.name: value}) for value in (None, 7))
        told |= {*settings_changed(off, on), *settings_changed(on, off)}
    assert len(told) == 2 * len(fields(Settings))


def owed(event, by=ORGANISER):
    return re.findall(r"\d+(?= game)|Ann|Bo|Cy|Di", part(event, "", by, "owed") or "")


def test_who_has_yet_to_meet_is_said_and_asked_about_before_the_end(server):
    names = ["Ann", "Bo", "Cy", "Di"]
    event = HostedTournament.create(server, names, system="league", most_against=1)
    for pair in [("p1", "p2"), ("p3", "p1"), ("p2", "p3"), ("p2", "p4")]:
        play(event, *pair)
    assert owed(event) == ["2", "Ann", "Di", "Cy", "Di"]
    assert "Cy v Di" in part(event, "/pairings", None, "owed")
    assert [owed(event, by) for by in ("p1", "p2", "p4")] == [["Di"], [], ["Ann", "Cy"]]
    for ending in ("cut", "early-finish"):
        assert re.search('data-ask="[^"]*Ann v Di', part(event, "", ORGANISER, ending))
    assert 'name="size" value="2"' in part(event, "", ORGANISER, "cut")
    event.do("/settings", most_against=2)
    assert owed(event)[0] == "8"
    event.do("/settings", most_games=3)
    assert owed(event) == ["3", "Ann", "Cy", "Di"]
    event.do("/settings", most_games=None, most_against=1)
    event.do("/players/p4/drop")
    assert owed(event) == []
    assert "data-ask" not in part(event, "", ORGANISER, "cut")


def test_a_leagues_final_is_called_that_and_has_one_champion(server):
    event = HostedTournament.create(server, 2, system="league")
    play(event, "p1", "p2")
    assert re.search(r"data-day>\w{3} \d\d?, \d{4}<", html(event, "/rounds/1/tables/1").text)
    event.do("/cut", size=2)
    event.pair()
    assert "round 2" not in part(event, "", ORGANISER, "undo").lower()
    event.result(2, 1, "p2")
    event.do("/finish")
    assert ["Champion" in part(event, "", by, "now") for by in ("p1", "p2")] == [False, True]


def test_each_slip_can_be_copied_into_a_message(server):
    event = HostedTournament.create(server, 2, system="league")
    slips = html(event, "/print/slips", ORGANISER).text
    links = re.findall('data-copy="(.+?)"', slips)
    assert [link.partition("#")[2] for link in links] == [event.tokens["p1"], event.tokens["p2"]]

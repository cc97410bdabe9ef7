"""What a player who suspects favouritism is told: who was swapped, and how a tie was settled."""

import re

import pytest

from tests.service.cli.archives import run
from tests.service.web.seats import part
from tests.service.web.test_tournament_tasks import html
from tests.support.client import succeeded
from tests.support.messages import mentions
from tests.support.tournament import HostedTournament
from warband_core.rules.interface.tournaments import HARD_RULES

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def page(event, path="", by=None):
    answer = html(event, path, by)
    assert answer.status_code == 200
    return answer.text


def swap(event, when, **reason):
    """Swaps the first players of tables 1 and 2. Gives the tables as they were drawn."""
    drawn = event.pair(draft=when == "draft")["tables"]
    event.do("/rounds/1/swap", players=[table["players"][0] for table in drawn[:2]], **reason)
    return drawn


def play_out(event, number):
    for table in event.round(number)["tables"]:
        event.result(number, table["table"], table["players"][0])


@pytest.mark.parametrize("when", ["draft", "published"])
def test_a_swap_is_told_by_name_wherever_a_player_looks(server, when, tmp_path):
    event = HostedTournament.create(server, NAMES, rounds=2)
    drawn = swap(event, when, reason="Same car")
    if when == "draft":
        event.do("/rounds/1/publish")
    (a, b), (c, d), _ = (table["names"] for table in drawn)
    was_and_is = a, b, c, d, c, b, a, d
    moved, untouched = drawn[0]["players"][0], drawn[2]["players"][0]

    for table, theirs in zip(drawn, (True, True, False), strict=True):
        for player in table["players"]:
            assert ("Same car" in part(page(event, "/audit", player), "mine")) == theirs
    audit = page(event, "/audit", untouched)
    assert mentions(part(audit, "by-hand"), "round", 1)
    assert mentions(part(audit, "draws"), *was_and_is, "organiser", "Same car")
    assert part(audit, "draws").partition("<details")[0].count(a) == 2  # As drawn, and changed.
    assert mentions(part(audit, "changes"), c, b, a, d, "Same car")
    assert mentions(page(event, "/log", moved), c, b, a, d, "Same car")
    assert not any(rule in audit for rule in HARD_RULES)
    verified = run(tmp_path, "verify", event.export()).stdout
    assert mentions(verified.partition("\n\n")[0], "hand", "round 1")
    assert mentions(verified.partition("Draws:")[2], *was_and_is, "organiser", "Same car")
    notes = succeeded(event.get("/audit"))["notes"]
    assert [note["code"] for note in notes if note["flagged"]] == ["players-swapped"]
    pairings = page(event, "/pairings")
    marked = ["by hand" in part(pairings, f"pairing-1-{n}") for n in (1, 2, 3)]
    assert marked == [True, True, False]

    def next_round():
        play_out(event, 1)
        event.play_round()

    for step in (lambda: None, next_round, lambda: event.do("/finish")):
        step()
        assert mentions(part(page(event, by=moved), "why-1"), a, b, d, "organiser", "Same car")
    assert part(page(event, by=moved), "why-2")


def test_a_swap_that_was_never_published_is_no_change_and_names_nobody_early(server):
    event = HostedTournament.create(server, NAMES)
    drawn = swap(event, "draft")
    player, opponent = drawn[0]["players"][0], drawn[0]["names"][1]
    assert opponent not in part(page(event, "/audit", player), "notes")
    first, second = (part(page(event, "/log", player), f"entry-{n}") for n in (7, 8))
    assert (opponent in second, "hand" in first, "hand" in second) == (False, False, True)
    event.pair()
    audit = page(event, "/audit", player)
    assert (part(audit, "by-hand"), opponent in part(audit, "changes")) == ("", False)
    assert opponent in part(page(event, "/log", player), "entry-8")


def test_teams_that_were_swapped_are_named_to_their_players(server):
    event = HostedTournament.create(server, 8, teams={"size": 2, "play": "boards"})
    for n, name in enumerate(["Owls", "Elks", "Rams", "Eels"]):
        event.do("/teams", name=name, players=[f"p{2 * n + 1}", f"p{2 * n + 2}"])
    drawn = event.pair(draft=True)["tables"]
    event.do("/rounds/1/swap", players=[drawn[n]["teams"][0] for n in (0, 2)], reason="One bus")
    event.do("/rounds/1/publish")
    mine = part(page(event, "/audit", "p2"), "mine")
    assert mentions(mine, "Owls", "Owls", "One bus")


@pytest.mark.parametrize(
    ("margins", "tiebreaks", "told"),
    [
        ((3, 3), ["vp"], ["Cy", "lot"]),
        ((5, 3), ["vp"], ["Ann", "Cy", "tiebreak"]),
        ((3, 0), [], []),
    ],
)
def test_a_winner_who_was_level_on_points_is_said_to_be(server, margins, tiebreaks, told, tmp_path):
    event = HostedTournament.create(server, NAMES[:4], tiebreaks=tiebreaks)
    event.pair([["p1", "p2"], ["p3", "p4"]])
    for table, (one, other), vp in zip((1, 2), [("p1", "p2"), ("p3", "p4")], margins, strict=True):
        event.result(1, table, one if vp else None, vp={one: vp, other: 0})
    event.do("/finish")
    tie = succeeded(event.get("/audit"))["tie"]
    assert mentions(tie, *told) if told else tie is None
    shown = [page(event, by="organiser"), page(event, "/projector"), page(event, "/audit")]
    shown.append(run(tmp_path, "verify", event.export()).stdout)
    assert ["finished level with" in each for each in shown] == [bool(told)] * 4
    assert bool(part(page(event, by="p1"), "by-lot")) == ("lot" in told)


def test_removing_a_duplicate_is_no_cause_for_suspicion_but_removing_somebody_is(server):
    event = HostedTournament.create(server, [*NAMES, "ann"])
    for player in ("p7", "p2"):
        succeeded(event.delete(f"/players/{player}"))
    notes = succeeded(event.get("/audit"))["notes"]
    assert [n["flagged"] for n in notes if n["code"] == "players-removed"] == [False, True]


def test_only_the_first_round_of_a_swiss_is_put_down_to_chance_alone(server):
    event = HostedTournament.create(server, NAMES)
    event.play_round()
    event.play_round()
    draws = succeeded(event.get("/audit"))["draws"]
    assert ["points" in draw["text"] for draw in draws] == [False, True]


def test_the_draft_offers_to_pass_a_latecomer_s_bye_to_the_lowest_who_has_played(server):
    event = HostedTournament.create(server, NAMES[:4], scoring={"win": 3, "draw": 2, "loss": 1})
    event.pair([["p1", "p2"], ["p3", "p4"]])
    event.result(1, 1, "p1")
    event.result(1, 2, None)
    late = event.enter("Gus")
    event.pair(draft=True)
    offer = html(event, "", "organiser").text.partition('id="late-bye"')[2].partition("</form>")[0]
    assert re.findall(r"\bp\d", offer) == [late, "p2"]
    event.do("/rounds/2/swap", players=[late, "p2"], reason="Late")
    assert "late-bye" not in page(event, by="organiser")
    event.do("/rounds/2/publish", override=True, reason="Late")
    assert succeeded(event.get("/audit"))["complete"]


def test_giving_up_a_dispute_is_folded_away_and_asks_with_both_reports(server):
    event = HostedTournament.create(server, NAMES[:2])
    event.pair([["p1", "p2"]])
    event.result(1, 1, "p1", "p1", vp={"p1": 10, "p2": 8})
    assert 'id="confirm"' in page(event, by="p2")
    event.result(1, 1, "p2", "p2", vp={"p1": 7, "p2": 9})
    for path in ("", "/rounds/1/tables/1"):
        shown = page(event, path, "p2")
        assert 'id="confirm"' not in shown
        asked = re.search(r'<details id="concede">.*?data-ask="([^"]*)"', shown, re.DOTALL)[1]
        assert mentions(asked, "Ann", "10–8", "Bo", "9–7")


@pytest.mark.parametrize("undone", [True, False])
@pytest.mark.parametrize(("typed", "status"), [("p2", "reported"), ("p1", "playing")])
def test_a_report_that_staff_overruled_by_mistake_comes_back(server, typed, status, undone):
    event = HostedTournament.create(server, NAMES[:2])
    event.pair([["p1", "p2"]])
    event.result(1, 1, "p1", "p1")
    assert "data-overrule" in page(event, by="organiser")
    assert "data-overrule" not in page(event, by="p2")
    seq = event.result(1, 1, typed)["seq"]
    if undone:
        event.do("/undo", seq=seq)
    else:
        succeeded(event.delete("/rounds/1/tables/1/result", reason="Wrong table"))
    assert event.table(1, 1)["status"] == status
    assert event.result(1, 1, "p1", "p2")["status"] == ("final" if typed == "p2" else "pending")
    assert succeeded(event.get("/audit"))["complete"]


def test_a_correction_offers_to_pair_again_until_the_next_round_has_a_result(server):
    event = HostedTournament.create(server, NAMES[:5])
    event.pair()
    for table in (1, 2):
        event.result(1, table, None)
    event.pair()
    assert 'id="pair-again"' in page(event, "/rounds/1/tables/1", "organiser")
    event.result(2, 1, None)
    assert 'id="pair-again"' not in page(event, "/rounds/1/tables/1", "organiser")

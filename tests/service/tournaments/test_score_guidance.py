"""What the pages say of a 20–0 day with prizes."""

import re
from html import unescape

import msgspec
import pytest

from tests.service.tournaments.test_scores import put, rows_of
from tests.service.web.test_tournament_tasks import html
from tests.support.client import succeeded
from tests.support.tournament import ORGANISER, HostedTournament
from warband_core.tournament.scorings import READY_MADE

TWENTY = msgspec.to_builtins(READY_MADE["20–0"])
PAIRS = [["p1", "p2"], ["p3", "p4"]]


def page(event, path="", by=ORGANISER):
    return html(event, path, by).text


def asks_for_vp(text):
    return {"required" in box for box in re.findall(r'<input[^>]* name="vp\.[^>]*>', text)}


@pytest.fixture
def event(server):
    categories = [{"name": "Paint", "weight": 2}]
    names = ["Ann", "Bo", "Cat", "Dan"]
    event = HostedTournament.create(server, names, scoring=TWENTY, categories=categories)
    event.pair(PAIRS)
    return event


def test_only_a_margin_table_makes_the_pages_ask_for_vp(event, server):
    plain = HostedTournament.create(server, 4)
    plain.pair(PAIRS)
    for path, by in [("", ORGANISER), ("/rounds/1/tables/1", ORGANISER), ("", "p1")]:
        assert asks_for_vp(page(event, path, by)) == {True}
        assert asks_for_vp(page(plain, path, by)) == {False}


def test_a_win_with_no_vp_is_taken_and_warned_of_until_it_has_them(event):
    event.result(1, 1, "p1")
    event.result(1, 2, "p3", forfeit=True)
    assert len(event.view()["warnings"]) == 1
    assert 'id="without-vp"' in page(event)
    event.result(1, 1, "p2", vp={"p1": 49, "p2": 80}, reason="The slip")
    assert not event.view()["warnings"]
    assert 'id="without-vp"' not in page(event)
    for path, by in [("", ORGANISER), ("", "p1"), ("/players/p2", None), ("/pairings", None)]:
        assert re.search(r"data-split>\D*16–4", page(event, path, by)), path
    rows = rows_of(event.get("/results.csv"))
    assert list(rows[0])[-3:] == ["game", "points a", "points b"]
    assert [(row["points a"], row["points b"]) for row in rows] == [("4", "16"), ("20", "0")]


def test_a_cut_s_game_earns_no_points_and_needs_no_vp(event):
    for table, (winner, loser) in enumerate(PAIRS, 1):
        event.result(1, table, winner, vp={winner: 9, loser: 1})
    event.do("/cut", size=2)
    final = event.pair()["tables"][0]
    assert asks_for_vp(page(event)) == {False}
    event.result(2, 1, final["players"][0])
    assert not event.view()["warnings"]
    assert rows_of(event.get("/results.csv"))[-1]["points a"] == ""


@pytest.mark.parametrize(
    ("scores", "slips"), [([88, 7], 1), ([75, 8, 99, 6], 2), ([1, 1, 10], 0), ([95, 40, 0, 0], 0)]
)
def test_a_score_far_above_the_others_is_pointed_out(event, scores, slips):
    for number, score in enumerate(scores, 1):
        succeeded(put(event, f"p{number}", "paint", score))
    assert page(event, "/scores").count("data-unlikely") == slips
    assert ('id="unlikely"' in page(event)) == bool(slips)


def test_prizes_are_kept_for_the_finish_and_then_come_first(event):
    event.result(1, 1, "p1", vp={"p1": 12, "p2": 0})
    event.result(1, 2, "p3", vp={"p3": 6, "p4": 0})
    succeeded(put(event, "p3", "paint", 8))
    event.do("/bonuses", player="p2", points=1, reason="Terrain")
    event.do("/players/p3/drop")
    shown = [("/awards", "p1"), ("/print/awards", None), ("/projector?show=awards", ORGANISER)]
    assert not any("data-award" in page(event, *each) for each in shown)
    assert "tag good" not in page(event, "", "p3").split('id="own-scores"')[1]
    assert "data-award" in page(event, "/awards")

    event.do("/finish")
    for text in (page(event, *each) for each in shown):
        assert re.search(r'data-award="total".*?Cat</b> <span[^>]*>dropped', text, re.DOTALL)
        assert re.search(r"data-weight>\D*2<", text)
    assert re.findall(r'data-prize="(\w+)"', page(event, "", "p3")) == ["total", "paint"]
    assert "data-prize" not in page(event, "", "p1")
    verdicts = [
        re.search(r'id="next-title".*?</h2>', page(event), re.DOTALL)[0],
        re.search(r'id="heading".*?</p>', page(event, "/projector"), re.DOTALL)[0],
        succeeded(event.get("/audit"))["result"],
    ]
    assert [re.findall("Ann|Cat", each) for each in verdicts] == [["Cat", "Ann"]] * 3
    sheet = page(event, "/print/standings")
    assert sheet.index("data-adjusted") < sheet.index('id="checkpoint"')


def painted(server, weight):
    """Ann wins her game by the most, and Dan, who lost his, paints the best."""
    names = ["Ann O'Neil", "Bo", "Cat", "Dan <b>"]
    categories = [{"name": "Paint", "weight": weight}]
    event = HostedTournament.create(server, names, rounds=1, categories=categories)
    event.pair(PAIRS)
    event.result(1, 1, "p1", vp={"p1": 12, "p2": 0})
    event.result(1, 2, "p3", vp={"p3": 6, "p4": 0})
    succeeded(put(event, "p4", "paint", 19))
    return event


@pytest.mark.parametrize(("weight", "named"), [(0, "AD"), (1, "DAD")])
def test_finishing_names_the_winners_first_and_the_best_at_the_table_is_one(server, weight, named):
    event = painted(server, weight)
    asked = unescape(re.search(r'/finish[^>]*data-ask="([^"]*)"', page(event))[1])
    assert [name[0] for name in re.findall("Ann O'Neil|Dan <b>", asked)] == list(named)
    event.do("/finish")
    tiles = re.findall(r"data-award=.*?<b>(.)", page(event, "/projector"), re.DOTALL)
    assert tiles == list(named)


def test_a_prize_of_its_own_leaves_the_winner_of_the_cut_the_only_winner(server):
    event = painted(server, 0)
    event.do("/cut", size=2)
    event.pair()
    event.result(2, 1, "p3")
    event.do("/finish")
    assert event.get("/standings").json()["awards"] == {"total": ["p3"], "paint": ["p4"]}
    for path in ("/projector?show=awards", "/awards", "/print/awards"):
        assert re.findall(r'id="total-(\w+)"', page(event, path))[:2] == ["p3", "p1"]
        assert "data-weight" not in page(event, path)
    report = succeeded(event.get("/audit"))
    assert re.findall("Ann|Cat|Dan", report["result"] + str(report["awards"])) == ["Cat", "Dan"]


def test_a_finished_event_s_settings_offer_reopening_instead_of_forms_that_fail(server):
    event = painted(server, 1)

    def offered():
        return re.findall('id="(reopen|rescore|recategorise)"', page(event, "/settings"))

    assert offered() == ["rescore", "recategorise"]
    event.do("/finish")
    assert offered() == ["reopen"]

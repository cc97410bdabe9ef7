"""Bonuses and categories over HTTP, and on the pages that need no script."""

import csv

import pytest

from tests.support.client import succeeded
from tests.support.tournament import HostedTournament

CATEGORIES = [{"id": "paint", "name": "<b>Paint</b> {p1}", "weight": 0.5}, {"name": "Sport"}]


def put(event, player, category, points, by="organiser"):
    return event.request("PUT", f"/players/{player}/scores/{category}", by, json={"points": points})


def ranked(event, path, by):
    return event.request("GET", path, None, params={"by": by})


def rows_of(sheet):
    return list(csv.DictReader(sheet.content.decode("utf-8-sig").splitlines()))


def test_the_standings_have_scores_and_totals_and_rank_by_either(server):
    event = HostedTournament.create(server, 4, categories=CATEGORIES)
    event.play_round([["p1", "p2"], ["p3", "p4"]])
    bonus = event.do("/bonuses", player="p3", points=2, reason="Objective")["bonus"]
    event.do("/penalties", player="p3", points=1, reason="Late")
    for score in [("p2", "paint", 9), ("p4", "paint", 9), ("p1", "paint", 1), ("p4", "sport", 2)]:
        succeeded(put(event, *score))
    rows = event.standings()
    assert list(rows)[:2] == ["p3", "p1"]
    assert [rows["p3"][k] for k in ("points", "bonus_points", "penalty_points")] == [4, 2, 1]
    assert rows["p4"]["scores"] == {"paint": 9, "sport": 2}
    rows = succeeded(ranked(event, "/standings", "total"))["standings"]
    totals = [(row["player"], row["rank"], row["total"]) for row in rows]
    assert totals == [("p4", 1, 4.5 + 2), ("p2", 2, 4.5), ("p3", 3, 4), ("p1", 4, 3 + 0.5)]
    rows = succeeded(ranked(event, "/standings", "paint"))["standings"]
    assert [row["rank"] for row in rows] == [1, 1, 3, 4]
    assert ranked(event, "/standings", "juggling").json()["code"] == "no-such-category"
    assert put(event, "p1", "paint", 10, by="p1").status_code == 403
    assert put(event, "p1", "paint", "ten").status_code == 400

    sheets = [ranked(event, "/standings.csv", by) for by in ("points", "total", "paint")]
    assert len({sheet.headers["content-disposition"] for sheet in sheets}) == 3
    assert [row["bonus in points"] for row in rows_of(sheets[0])] == ["2", "0", "0", "0"]
    columns = ("player", "score: Sport", "total", "awards")
    assert [rows_of(sheets[1])[0][c] for c in columns] == ["p4", "2", "6.5", ""]

    view = event.view()
    assert ([b["bonus"] for b in view["bonuses"]], len(view["penalties"])) == ([bonus], 1)
    event.do(f"/bonuses/{bonus}/reverse", reason="Slip")
    assert event.standings()["p3"]["points"] == 2
    event.do("/finish")
    first = rows_of(ranked(event, "/standings.csv", "total"))[0]
    assert first["awards"] == "Overall; <b>Paint</b> {p1}; Sport"


@pytest.mark.parametrize("teams", [None, {"size": 2, "play": "boards"}])
def test_every_page_with_awards_keeps_a_category_s_name_as_text(server, teams):
    event = HostedTournament.create(server, 4, categories=CATEGORIES, teams=teams)
    for players in [["p1", "p2"], ["p3", "p4"]] if teams else ():
        event.do("/teams", name=players[0], players=players)
    event.play_round()
    succeeded(put(event, "p2", "paint", 9))
    event.do("/finish")
    paths = [
        "awards",
        "awards?by=gone",
        "print/awards",
        "projector",
        "standings",
        "players/p2",
        "log",
    ]
    for path in paths + ["awards?who=teams&by=paint", "teams/t1"] * bool(teams):
        page = server.http.get(f"/tournaments/{event.id}/{path}")
        assert page.status_code == 200, path
        assert "&lt;b&gt;Paint&lt;/b&gt; {p1}" in page.text, path

import pytest

from tests.support.client import refused, succeeded
from tests.support.tournament import HostedTournament

VP = {"p1": 9, "p2": 4}
TABLE = "/rounds/1/tables/1"


@pytest.fixture
def event(server):
    """Ann faces Bo at table 1, and Cy faces Di at table 2."""
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy", "Di"])
    event.pair([["p1", "p2"], ["p3", "p4"]])
    return event


def points(event, **query):
    return {player: row["points"] for player, row in event.standings(**query).items()}


def test_a_typed_result_counts_once_the_opponent_agrees(event):
    for _ in range(2):
        assert event.result(1, 1, "p1", "p1", vp=VP)["status"] == "pending"
    refused(event.put_result(1, 1, "p1", "p3", vp=VP), 403)
    assert (event.table(1, 1)["status"], points(event)["p1"]) == ("reported", 0)
    assert event.result(1, 1, "p1", "p2", vp=VP)["status"] == "final"
    assert points(event)["p1"] == 3
    refused(event.put_result(1, 1, "p2", "p2"), 409, "final")


def test_reports_that_differ_open_a_dispute_that_a_judge_rules_on(event):
    judge = event.appoint("Jo")
    event.result(1, 1, "p1", "p1", vp=VP)
    assert event.result(1, 1, "p2", "p2", vp=VP)["status"] == "disputed"
    table = event.table(1, 1)
    assert (table["status"], table["reports"].keys()) == ("disputed", {"p1", "p2"})
    refused(event.put_result(1, 1, "p1", judge, vp=VP), 400, "reason-required")
    event.result(1, 1, "p1", judge, vp=VP, reason="The slip says so.")
    assert event.table(1, 1)["status"] == "final"
    told = event.entries()[-1]["text"]
    assert "Judge Jo" in told
    assert "The slip says so." in told


def test_a_player_who_corrects_their_report_ends_the_dispute(event):
    event.result(1, 1, "p1", "p1", vp=VP)
    event.result(1, 1, "p1", "p2", vp={"p1": 9, "p2": 5})
    event.result(1, 1, "p1", "p2", vp=VP)
    assert event.table(1, 1)["status"] == "final"


def test_pairing_is_refused_naming_the_tables_that_are_missing_or_disputed(event):
    event.result(1, 1, "p1")
    refused(event.post(f"{TABLE}/disputes", "p2"), 400, "reason-required")
    opened = event.do(f"{TABLE}/disputes", "p2", reason="We miscounted.")
    dispute = {"seq": opened["seq"], "by": "p2", "reason": "We miscounted."}
    assert event.table(1, 1)["dispute"] == dispute
    for path, body in (("/rounds", {}), ("/cut", {"size": 2}), ("/finish", {})):
        detail = refused(event.post(path, "organiser", body), 409, "results-open")["detail"]
        assert "no result at table 2" in detail
        assert "dispute at table 1" in detail
    event.result(1, 2, None)
    event.do(f"{TABLE}/disputes/close", reason="Counted again.")
    assert event.pair()["round"] == 2


@pytest.mark.parametrize(
    ("winner", "vp"),
    [("p3", VP), ("Ann", VP), ("p1", {"a": 1, "b": 0}), ("p1", {"p1": 1.5}), ("p1", {"p1": "9"})],
)
def test_a_result_that_does_not_fit_its_table_is_refused(event, winner, vp):
    assert event.put_result(1, 1, winner, vp=vp).status_code in (400, 422)
    assert event.table(1, 1)["result"] is None


def test_round_one_is_amended_during_round_four(server):
    event = HostedTournament.create(server, 12)
    first = event.play_round()["tables"][0]["players"]
    event.play_round()
    event.play_round()
    event.pair()
    before, later = points(event), [event.round(number) for number in (2, 3, 4)]
    refused(event.put_result(1, 1, first[1]), 400, "reason-required")
    amended = event.result(1, 1, first[1], reason="Slip misread.")
    assert [amended[when]["winner"] for when in ("before", "after")] == first
    assert points(event) == before | {
        first[0]: before[first[0]] - 3,
        first[1]: before[first[1]] + 3,
    }
    assert [event.round(number) for number in (2, 3, 4)] == later
    assert "Before, it was" in event.entries()[-1]["text"]
    assert succeeded(event.get("/audit"))["ok"]


def test_a_bye_a_forfeit_a_double_forfeit_and_a_draw_are_distinct(server):
    event = HostedTournament.create(server, 7, scoring={"loss": 0.5, "bye": 2, "bye_vp": 10})
    event.pair([["p1", "p2"], ["p3", "p4"], ["p5", "p6"], ["p7", None]])
    event.result(1, 1, "p1", forfeit=True)
    event.result(1, 2, None, forfeit=True)
    event.result(1, 3, None, vp={"p5": 4, "p6": 4})
    refused(event.put_result(1, 4, "p7"), 422)
    rows = event.standings()
    seen = {p: (r["rounds"][0]["kind"], r["points"], r["tiebreaks"]["vp"]) for p, r in rows.items()}
    assert seen == {
        "p1": ("forfeit", 3, 10),
        "p2": ("forfeit", 0, 0),
        "p3": ("double-forfeit", 0, 0),
        "p4": ("double-forfeit", 0, 0),
        "p5": ("played", 1, 4),
        "p6": ("played", 1, 4),
        "p7": ("bye", 2, 10),
    }


def test_a_player_who_has_had_only_byes_has_standings_and_a_bye_is_worth_a_win(server):
    every = ["sos", "extended-sos", "sos-sum", "opponent-win-rate", "head-to-head", "vp"]
    event = HostedTournament.create(server, 3, tiebreaks=every, scoring={"win": 1, "draw": 0.5})
    event.play_round([["p1", "p2"], ["p3", None]])
    row = event.standings()["p3"]
    assert (row["points"], row["tiebreaks"].keys(), row["tiebreaks"]["sos"]) == (1, set(every), 0)


def test_a_penalty_is_an_entry_and_can_be_reversed(event):
    event.result(1, 1, "p1", vp=VP)
    before = event.standings()
    body = {"player": "p1", "points": 0.1, "vp": 2}
    refused(event.post("/penalties", "organiser", body), 400, "reason-required")
    refused(event.post("/penalties", "organiser", body | {"vp": -2, "reason": "Slow."}), 400)
    penalty = event.do("/penalties", **body, reason="Slow play.")["penalty"]
    rows = event.standings()
    assert (rows["p1"]["points"], rows["p1"]["tiebreaks"]["vp"]) == (2.9, 7)
    assert rows["p2"]["tiebreaks"] == before["p2"]["tiebreaks"]
    event.do(f"/penalties/{penalty}/reverse", reason="Wrong player.")
    assert event.standings() == before
    refused(event.post(f"/penalties/{penalty}/reverse", "organiser", {"reason": "Again."}), 404)


def test_a_disqualified_player_ranks_last_until_staff_lift_it(event):
    event.result(1, 1, "p1", vp=VP)
    refused(event.post("/players/p1/disqualify", "organiser"), 400, "reason-required")
    event.do("/players/p1/disqualify", reason="Loaded dice.")
    refused(event.post("/players/p1/drop", "p1", {"reason": "Leaving."}), 403)
    refused(event.post("/players/p1/drop", "organiser", {"reason": "Has left."}), 409)
    assert list(event.standings())[-1] == "p1"
    assert event.standings()["p2"]["tiebreaks"]["sos"] == 3
    event.do("/players/p1/return", reason="The dice were fair.")
    assert next(iter(event.standings())) == "p1"


def test_standings_as_of_a_round_are_those_that_stood_then(event):
    def ranks(**query):
        rows = event.standings(**query).values()
        return [(row["player"], row["points"], row["working"]) for row in rows]

    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, None)
    then = ranks()
    event.play_round()
    event.enter("Late")
    event.do("/penalties", player="p3", points=1, reason="Slow play.")
    event.do("/players/p1/disqualify", reason="Loaded dice.")
    assert ranks(round=1) == then
    assert ranks(round=2) == ranks() != then
    refused(event.get("/standings", round=3), 404)


def test_each_rank_explains_itself(event):
    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, "p3", vp={"p3": 2, "p4": 1})
    rows = event.standings()
    assert list(rows) == ["p1", "p3", "p4", "p2"]
    assert rows["p2"]["decided_by"] == "vp-difference"
    assert rows["p2"]["rounds"][0]["opponent"] == "p1"
    assert "Ann 3 ÷ 1" in rows["p2"]["working"]["sos"]


def test_the_signed_final_order_changes_only_after_reopening(event):
    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, None)
    warning = event.do("/penalties", player="p3", reason="Slow play.")["penalty"]
    assert event.do("/finish")["players"] == list(event.standings())
    why = {"reason": "Found later."}
    for answer in (
        event.put_result(1, 1, "p2", **why),
        event.post("/penalties", "organiser", why | {"player": "p1", "points": 3}),
        event.post(f"/penalties/{warning}/reverse", "organiser", why),
        event.post("/players/p1/disqualify", "organiser", why),
        event.post("/rounds", "organiser"),
    ):
        assert "reopen" in refused(answer, 409, "finished")["detail"]
    assert event.view()["winner"] == "p1"
    event.do(f"{TABLE}/disputes", "p2", **why)
    succeeded(event.delete("/finish", **why))
    event.result(1, 1, "p2", **why)
    event.do("/finish")
    assert event.view()["winner"] == "p2"

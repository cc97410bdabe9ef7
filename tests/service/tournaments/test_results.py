import pytest

from tests.support.client import refused, succeeded
from tests.support.messages import mentions
from tests.support.tournament import HostedTournament

VP = {"p1": 9, "p2": 4}
TABLE = "/rounds/1/tables/1"


@pytest.fixture
def event(server):
    """Ann faces Bo at table 1, and Cy faces Di at table 2."""
    event = HostedTournament.create(server, ["Ann", "Bo", "Cy", "Di"])
    event.pair([["p1", "p2"], ["p3", "p4"]])
    return event


def test_an_answer_and_its_table_tell_how_far_a_result_has_come(event):
    assert event.table(1, 1)["status"] == "playing"
    seen = []
    for winner, by in [("p1", "p1"), ("p2", "p2"), ("p1", "p2")]:
        seen.append((event.result(1, 1, winner, by, vp=VP)["status"], event.table(1, 1)["status"]))
        if winner == "p2":
            assert event.table(1, 1)["reports"].keys() == {"p1", "p2"}
    assert seen == [
        ("pending", "reported"),
        ("disputed", "disputed"),
        ("final", "final"),
    ]
    amended = event.result(1, 1, "p2", forfeit=True, reason="Slip misread.")
    assert amended["before"] == {"winner": "p1", "vp": VP, "forfeit": False}
    assert amended["after"] == {"winner": "p2", "vp": {"p1": 0, "p2": 0}, "forfeit": True}


def test_a_table_shows_who_opened_its_dispute_and_why(event):
    opened = event.do(f"{TABLE}/disputes", "p2", reason="We miscounted.")
    dispute = {"seq": opened["seq"], "by": "p2", "reason": "We miscounted."}
    assert event.table(1, 1)["dispute"] == dispute
    event.do(f"{TABLE}/disputes/close", reason="Counted again.")
    assert "dispute" not in event.table(1, 1)


@pytest.mark.parametrize("vp", [1.5, "9"])
def test_vp_are_whole_numbers(event, vp):
    refused(event.put_result(1, 1, "p1", vp={"p1": vp}), 400, "malformed")
    assert event.table(1, 1)["result"] is None


def test_the_standings_show_their_working_by_name_and_as_of_a_round(event):
    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, "p3", vp={"p3": 2, "p4": 1})
    then = event.standings()
    assert list(then) == ["p1", "p3", "p4", "p2"]
    assert then["p2"]["decided_by"] == "vp-difference"
    assert then["p2"]["rounds"][0].items() >= {"opponent": "p1", "kind": "played"}.items()
    assert mentions(then["p2"]["working"]["sos"], "Ann", 3, 1)
    event.pair()
    penalty = event.do("/penalties", player="p1", points=0.1, vp=2, reason="Slow play.")["penalty"]
    now = event.standings()["p1"]
    assert (now["points"], now["tiebreaks"]["vp"]) == (2.9, 7)
    assert event.standings(round=1) == then
    refused(event.get("/standings", round=3), 404, "no-such-round")
    event.do(f"/penalties/{penalty}/reverse", reason="Wrong player.")
    assert event.standings() == then


def test_a_cut_and_a_finish_answer_with_the_order(event):
    event.result(1, 1, "p1", vp=VP)
    event.result(1, 2, "p3")
    assert event.do("/cut", size=2)["players"] == ["p1", "p3"]
    assert event.view()["warnings"] == []
    event.do("/players/p1/drop")
    assert len(event.view()["warnings"]) == 1
    succeeded(event.delete("/cut"))
    assert event.do("/finish")["players"] == list(event.standings())
    assert event.view().items() >= {"cut": None, "finished": True, "winner": "p1"}.items()

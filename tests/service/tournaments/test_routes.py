"""Each route hands core the command that its address and body ask for."""

import json

from tests.support.client import succeeded
from tests.support.tournament import HostedTournament

WHY = {"reason": "Because."}


def test_a_new_tournament_has_the_terms_that_were_sent(server):
    scoring = {"win": 4, "bye": 2, "bye_vp": 10, "margins": [{"from": 12, "points": [5, 0]}]}
    terms = {"system": "round-robin", "tiebreaks": ["sos-sum"], "rules": ["warband"]}
    settings = {"rounds": 3, "cap": 8, "check_in": True}
    view = HostedTournament.create(server, scoring=scoring, **terms, **settings).view()
    assert view.items() >= terms.items()
    assert view["scoring"].items() >= scoring.items()
    assert view["settings"].items() >= settings.items()


def test_each_request_is_logged_as_its_action_with_its_reason(server):
    event = HostedTournament.create(server, 2, rules=["warband"], check_in=True)
    pairs, options = [["p1", "p2"]], {"warband": {"own_cards": True}}
    for request, body, action in [
        ("POST /players/p1/check-in", {"present": True}, {"player": "p1", "present": True}),
        ("POST /players/p1/check-in", {"present": False}, {"player": "p1", "present": False}),
        ("POST /players/p1/check-in", {}, {"present": True}),
        ("POST /players/p2/check-in", {}, {"player": "p2"}),
        ("POST /players/p2/drop", WHY, {"player": "p2", "status": "dropped"}),
        ("POST /players/p2/disqualify", WHY, {"status": "disqualified"}),
        ("POST /players/p2/return", WHY, {"status": "active"}),
        ("POST /players/p2/pin", {"table": 7, **WHY}, {"player": "p2", "table": 7}),
        ("POST /rounds", {"pairings": pairs, "options": options}, {"round": 1, "by_hand": True}),
        ("PUT /rounds/1/tables/7/result", {"winner": "p1", **WHY}, {"type": "set-result"}),
        ("POST /rounds", {"draft": True}, {"round": 2, "draft": True}),
        ("POST /rounds/2/publish", {"override": True, **WHY}, {"round": 2, "override": True}),
        ("DELETE /rounds/2", WHY, {"type": "withdraw-round", "round": 2}),
        ("POST /finish", WHY, {"finished": True}),
        ("DELETE /finish", WHY, {"finished": False}),
    ]:
        seq = succeeded(event.request(*request.split(), "organiser", json=body))["seq"]
        assert json.loads(event.lines()[seq])["action"].items() >= action.items(), request
        assert event.entries()[seq].get("reason") == body.get("reason"), request
    assert event.round(1)["options"]["warband"]["own_cards"] is True
    event.do("/settings", list_deadline="2999-01-01T09:00:00Z")
    assert event.view()["settings"].items() >= {"lists": True, "check_in": True}.items()

"""Nonces reach the log by every route that a player's browser uses, and the audit tells of them."""

from tests.support.client import refused, succeeded
from tests.support.messages import mentions
from tests.support.tournament import HostedTournament


def test_players_nonces_count_once_and_the_audit_gives_each_rounds_verdict(server):
    event = HostedTournament.create(server, ["Ann", "Bo"], registration=True, check_in=True)
    event.enter("Cy", by=None, nonce="signing up")
    event.enter("Di", nonce="from staff")
    refused(event.post("/players/p1/check-in", "p1", {"nonce": "x" * 129}), 400, "malformed")
    for player in event.players():
        event.do(f"/players/{player}/check-in", player, nonce=f"here is {player}")
    for table in event.pair()["tables"]:
        first, second = table["players"]
        for by in (first, second, second):
            again = event.put_result(1, table["table"], first, by, f"key-{by}-{'0' * 20}", nonce=by)
            succeeded(again)
    one, other = (table["players"][0] for table in event.pair(draft=True)["tables"])
    event.do("/rounds/2/swap", players=[one, other], reason="Same car")
    event.do("/rounds/2/publish", override=True, reason="A rematch will do")
    report = succeeded(event.get("/audit"))
    assert report["complete"]
    draws = [(each["round"], each["verdict"], each["nonces"]) for each in report["draws"]]
    assert draws == [(1, "drawn", 5), (2, "by-hand", 9)]
    page = server.http.get(f"/tournaments/{event.id}/players/{one}").text
    assert mentions(page, "Why this opponent?", "by hand", "Same car", "drew")

from functools import partial
from uuid import uuid4

import pytest

from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, at_once
from tests.support.server import warband
from tests.support.tournament import HostedTournament

ORGANISER, STAFF = {"organiser"}, {"organiser", "j1"}
WHY = {"reason": "Because."}
TABLE = "/rounds/1/tables/1"


@pytest.fixture
def event(server):
    """p1 faces p2, and p3 has the bye."""
    event = HostedTournament.create(server, 3, rules=["warband"])
    event.appoint("Jo")
    event.pair([["p1", "p2"], ["p3", None]])
    return event


@pytest.mark.parametrize(
    ("method", "path", "body", "allowed"),
    [
        ("POST", "/settings", {"rounds": 3}, ORGANISER),
        ("POST", "/judges", {"name": "Kit"}, ORGANISER),
        ("POST", "/lists/open", {}, ORGANISER),
        ("POST", "/rounds", {}, ORGANISER),
        ("POST", "/rounds/2/swap", {"players": ["p1", "p2"]}, ORGANISER),
        ("POST", "/rounds/2/publish", {}, ORGANISER),
        ("POST", "/rounds/1/tables/2/seat", {"player": "p1"}, ORGANISER),
        ("DELETE", "/rounds/1", {}, ORGANISER),
        ("POST", "/cut", {"size": 2}, ORGANISER),
        ("DELETE", "/cut", {}, ORGANISER),
        ("POST", "/finish", {}, ORGANISER),
        ("DELETE", "/finish", WHY, ORGANISER),
        ("DELETE", "/players/p1/name", {}, ORGANISER),
        ("POST", "/players/organiser/token", {}, ORGANISER),
        ("POST", "/players/j1/token", {}, STAFF),
        ("POST", "/players/p1/token", {}, {"organiser", "p1"}),
        ("POST", "/players", {"name": "Di"}, STAFF),
        ("POST", "/players/import", "Di", STAFF),
        ("PUT", "/players/p1", {"name": "Di"}, STAFF),
        ("POST", "/players/p1/return", {}, STAFF),
        ("POST", "/players/p1/disqualify", WHY, STAFF),
        ("POST", "/players/p1/pin", {"table": 1}, STAFF),
        ("POST", "/penalties", {"player": "p2", **WHY}, STAFF),
        ("POST", "/penalties/1/reverse", WHY, STAFF),
        ("POST", "/rounds/1/clock", {"do": "start"}, STAFF),
        ("POST", f"{TABLE}/disputes/close", WHY, STAFF),
        ("POST", "/players/p1/drop", {}, STAFF | {"p1"}),
        ("POST", "/players/p1/check-in", {}, STAFF | {"p1"}),
        ("PUT", "/players/p1/list", {"loadout": "reaver"}, STAFF | {"p1"}),
        ("PUT", f"{TABLE}/result", {"winner": "p1"}, STAFF | {"p1"}),
        ("POST", f"{TABLE}/disputes", WHY, STAFF | {"p1"}),
    ],
)
def test_who_may_do_what(event, method, path, body, allowed):
    seq = event.view()["seq"]
    for by in {None, "p1", "p3", "j1"} - allowed:
        refused(event.request(method, path, by, json=body), 403)
    assert event.view()["seq"] == seq
    for by in sorted(allowed, key=lambda by: by == "organiser"):
        answer = event.request(method, path, by, json=body)
        assert answer.status_code in (200, 201, 400, 404, 409, 422), answer.text


def test_a_token_of_another_tournament_is_no_token_here(server, event):
    event.tokens["stranger"] = HostedTournament.create(server).tokens["organiser"]
    refused(event.post("/rounds", "stranger"), 401)
    refused(event.game(event.table(1, 1)).post("/rulings", "stranger", WHY), 401)


def test_a_retry_gets_the_first_answer_and_appends_nothing(server):
    event = HostedTournament.create(server, 1, rules=["warband"], registration=True, lists=True)
    steps = [
        ("POST", "/players", None, {"json": {"name": "Bo"}}),
        ("POST", "/players/import", "organiser", {"content": b"Cy\nDi\n"}),
        ("POST", "/judges", "organiser", {"json": {"name": "Jo"}}),
        ("PUT", "/players/p1/list", "p1", {"json": {"loadout": "reaver"}}),
        ("POST", "/rounds", "organiser", {"json": {"pairings": [["p1", "p2"], ["p3", "p4"]]}}),
        ("PUT", f"{TABLE}/result", "p1", {"json": {"winner": "p1"}}),
        ("PUT", f"{TABLE}/result", "organiser", {"json": {"winner": "p2"}}),
        ("POST", "/penalties", "organiser", {"json": {"player": "p1", "points": 1, **WHY}}),
        ("DELETE", "/rounds/1", "organiser", {"json": WHY}),
        ("POST", "/cut", "organiser", {"json": {"size": 2}}),
    ]
    calls = [partial(event.request, *step, str(uuid4()), **body) for *step, body in steps]
    answers = []
    for call in calls:
        first, double_click = map(succeeded, at_once([call] * 2))
        assert first == double_click
        answers.append(first)
    assert [succeeded(call()) for call in calls] == answers
    assert event.view()["seq"] == 1 + len(steps)


def test_the_same_key_with_another_body_is_refused(event):
    key = str(uuid4())
    succeeded(event.put_result(1, 1, "p1", key=key))
    refused(event.put_result(1, 1, "p2", key=key, **WHY), 422, "idempotency-key-reused")


def test_a_retried_ending_gives_one_result(event):
    game, key, seq = event.game(event.table(1, 1)), str(uuid4()), event.view()["seq"]
    first, second = at_once([lambda: game.post("/actions", "p1", {"action": CONCEDE}, key)] * 2)
    assert succeeded(first) == succeeded(second)
    assert event.view()["seq"] == seq + 1


def test_a_creation_and_a_replacement_are_retried_with_the_same_token(server):
    key = str(uuid4())
    create = partial(server.http.post, json={"name": "Open"}, headers={"Idempotency-Key": key})
    created = succeeded(create("/v1/tournaments"))
    assert succeeded(create("/v1/tournaments")) == created
    event = HostedTournament(server, created)
    replace = partial(event.post, "/players/organiser/token", "organiser", key=key)
    assert succeeded(replace()) == succeeded(replace())


@pytest.mark.parametrize("holder", ["organiser", "p1", "j1"])
def test_the_token_command_issues_a_lost_link_while_the_service_runs(server, event, holder):
    issued = warband("token", event.id, holder, "--data", server.data)
    assert issued.returncode == 0, issued.stderr
    refused(event.get("", holder), 401)
    event.tokens[holder] = issued.stdout.strip().partition("#")[2]
    assert event.view(holder)["you"] == holder
    succeeded(event.game(event.table(1, 1)).get("/offers", holder))
    assert "The host replaces the token" in event.entries()[-1]["text"]


def test_the_token_command_names_the_holders_that_there_are(server, event):
    issued = warband("token", event.id, "p9", "--data", server.data)
    assert issued.returncode == 2
    assert "organiser" in issued.stderr

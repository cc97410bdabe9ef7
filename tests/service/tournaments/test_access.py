from functools import partial
from uuid import uuid4

import pytest

from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, at_once
from tests.support.server import warband
from tests.support.tournament import HostedTournament

WHY = {"reason": "Because."}
TABLE = "/rounds/1/tables/1"


@pytest.fixture
def event(server):
    """p1 faces p2, and p3 has the bye."""
    event = HostedTournament.create(server, 3, rules=["warband"])
    event.appoint("Jo")
    event.pair([["p1", "p2"], ["p3", None]])
    return event


def test_a_token_of_another_tournament_is_no_token_here(server, event):
    event.tokens["stranger"] = HostedTournament.create(server).tokens["organiser"]
    refused(event.post("/rounds", "stranger"), 401, "bad-token")
    refused(event.game(event.table(1, 1)).post("/rulings", "stranger", WHY), 401, "bad-token")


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
    refused(event.get("", holder), 401, "bad-token")
    event.tokens[holder] = issued.stdout.strip().partition("#")[2]
    assert event.view(holder)["you"] == holder
    succeeded(event.game(event.table(1, 1)).get("/offers", holder))
    last = event.entries()[-1]
    assert (last["by"], last["action"]) == ("host", {"type": "replace-token", "holder": holder})


def test_the_token_command_names_the_holders_that_there_are(server, event):
    issued = warband("token", event.id, "p9", "--data", server.data)
    assert issued.returncode == 2
    assert "organiser" in issued.stderr


@pytest.mark.parametrize(
    ("method", "path"),
    [("POST", "/players/import"), ("PUT", "/players/p1/list"), ("DELETE", "/players/p1/name")],
)
def test_a_body_is_not_even_read_from_somebody_who_may_not_send_it(event, method, path):
    for by in (None, "p3"):
        refused(event.request(method, path, by, content=b"\x00{"), 403, "not-yours")


@pytest.mark.parametrize(
    ("holder", "allowed"), [("organiser", {"organiser"}), ("j1", {"organiser", "j1"})]
)
def test_a_staff_token_is_replaced_only_by_its_holder_or_the_organiser(event, holder, allowed):
    for by in (None, "p1", "j1", "organiser"):
        answer = event.post(f"/players/{holder}/token", by)
        assert answer.status_code == (200 if by in allowed else 403)

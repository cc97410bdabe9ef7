"""Cookies, forgeries and join links, over plain HTTP."""

import re

import pytest

from tests.service.web.seats import OWN_PAGE, headers_of
from tests.support.client import refused, succeeded
from tests.support.duel import CONCEDE, STRIKE
from tests.support.tournament import HostedTournament

NEW_GAME = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}


@pytest.fixture(autouse=True)
def no_cookies_left(server):
    yield
    server.http.cookies.clear()


def post(server, path, body, headers=None):
    return server.http.post(path, json=body, headers=OWN_PAGE | (headers or {}))


@pytest.mark.parametrize(("path", "body"), [("/games", NEW_GAME), ("/tournaments", {"name": "X"})])
def test_tokens_come_only_in_a_cookie_that_no_script_reads(server, path, body):
    response = post(server, path, body)
    value, *flags = response.headers["set-cookie"].split("; ")
    assert {"httponly", "samesite=lax"} <= set(map(str.lower, flags))
    tokens = re.findall(r"\.([a-z2-7]{32})", value)
    assert tokens
    assert not [token for token in tokens if token in response.text]


def test_the_api_reads_no_cookie_and_no_page_reads_a_token_from_a_query(server, game):
    ann = headers_of(game, "a1")
    assert succeeded(server.http.get(f"/games/{game.id}/api", headers=ann))["you"] == "a1"
    assert succeeded(server.http.get(game.path, headers=ann))["you"] is None
    refused(server.http.post(f"{game.path}/actions", json={"action": CONCEDE}, headers=ann), 403)
    query = {"token": game.tokens["a1"], "as": "a1"}
    assert 'data-role="spectator"' in server.http.get(f"/games/{game.id}", params=query).text
    refused(server.http.get(f"/games/{game.id}/api", params=query), 401)


def test_a_cookie_gives_the_seat_of_its_token_whatever_it_claims(server, game):
    claimed = {"Cookie": f"seats=a1.{game.tokens['b1']}~junk"}
    assert succeeded(server.http.get(f"/games/{game.id}/api", headers=claimed))["you"] == "b1"


def test_a_proxys_password_does_not_get_in_a_cookies_way(server, game):
    headers = headers_of(game, "a1") | {"Authorization": "Basic Y2x1YjpoYWxs"}
    assert succeeded(server.http.get(f"/games/{game.id}/api", headers=headers))["you"] == "a1"


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Origin": "http://elsewhere.test"},
        OWN_PAGE | {"Origin": "http://elsewhere.test", "Sec-Fetch-Site": "cross-site"},
        OWN_PAGE | {"Origin": "http://127.0.0.1:1", "Sec-Fetch-Site": "same-site"},
        OWN_PAGE | {"Origin": "null"},
    ],
)
def test_a_write_from_elsewhere_is_refused(server, game, headers):
    path, body, ann = f"/games/{game.id}/api/actions", {"action": STRIKE}, headers_of(game, "a1")
    assert server.http.post(path, json=body, headers=ann | headers).json()["code"] == "forged"
    assert server.http.post("/games", json=NEW_GAME, headers=headers).json()["code"] == "forged"
    assert game.view()["seq"] == 4
    assert post(server, path, body, ann | {"Origin": server.origin}).json()["seq"] == 5


def test_no_other_origin_is_told_that_it_may_ask(server, game):
    asking = {"Origin": "http://elsewhere.test", "Access-Control-Request-Method": "POST"}
    answer = server.http.options(f"/games/{game.id}/api/actions", headers=asking)
    assert not [name for name in answer.headers if name.startswith("access-control")]


def test_every_page_has_a_strict_policy_and_is_not_cached(server, game):
    own = [f"/games/{game.id}{page}" for page in ("", "/invite", "/join", "/audit", "?at=99")]
    for path in ["/", "/check", "/reference", "/nowhere", "/games/none", *own]:
        headers = server.http.get(path, headers={"Accept": "text/html"}).headers
        assert headers["content-type"].startswith("text/html"), path
        policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
        assert set(policy.values()) == {"'none'", "'self'"}
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")


@pytest.fixture(params=["game", "tournament"])
def invitation(request, server, game):
    """A log, and the holder who is sent a link to it."""
    if request.param == "game":
        return game, "b1"
    return HostedTournament.create(server, ["Bo"]), "p1"


def test_a_link_is_spent_only_by_taking_it_and_a_lost_answer_strands_nobody(server, invitation):
    log, holder = invitation
    path, token = log.path.removeprefix("/v1") + "/join", log.tokens[holder]
    before = len(log.lines())
    assert post(server, path, {"token": token}).json() == {"holder": holder, "name": "Bo"}
    assert len(log.lines()) == before
    take = {"token": token, "take": True, "holder": holder}
    first, again = (post(server, path, take, {"Idempotency-Key": log.id}) for _ in range(2))
    assert first.headers["set-cookie"] == again.headers["set-cookie"]
    assert token not in first.headers["set-cookie"]
    assert post(server, path, {"token": token}).json() == {"go": path.removesuffix("/join")}
    server.http.cookies.clear()
    for body in (take, {"token": token}):
        late = post(server, path, body, {"Idempotency-Key": f"another {log.id}"})
        assert "has been used" in late.json()["detail"]
        assert "set-cookie" not in late.headers
    assert len(log.lines()) == before + 1


def test_a_link_takes_no_seat_but_its_own(server, invitation):
    log, holder = invitation
    path, other = log.path.removeprefix("/v1") + "/join", next(iter(log.tokens))
    answer = post(server, path, {"token": log.tokens[holder], "take": True, "holder": other})
    assert answer.json()["status"] == 403
    assert "cut short" in post(server, path, {"token": ""}).json()["detail"]
    succeeded(log.get("", other))


def test_a_link_that_is_still_somebody_elses_is_not_taken_for_ones_own(server, game):
    path, ann = f"/games/{game.id}/join", headers_of(game, "a1")
    assert post(server, path, {"token": game.tokens["b1"]}, ann).json()["holder"] == "b1"
    assert post(server, path, {"token": game.tokens["a1"]}, ann).json()["go"] == f"/games/{game.id}"

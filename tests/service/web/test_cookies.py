"""What a browser's cookies come to over the years."""

import re

import pytest

from tests.service.web.seats import OWN_PAGE
from tests.support.client import succeeded
from tests.support.tournament import HostedTournament


@pytest.fixture
def http(server):
    with server.client(headers=OWN_PAGE) as browser:
        yield browser


def role_at(http, path):
    return succeeded(http.get(f"{path}/api"))["you"]


def bytes_sent(http):
    return len(http.build_request("GET", "/").headers["cookie"])


def test_tournaments_do_not_pile_up_and_none_is_forgotten(http):
    paths = []
    for _ in range(70):
        paths.append(succeeded(http.post("/tournaments", json={"name": "Open"}))["go"])
        assert role_at(http, paths[-1]) == "organiser"
    assert bytes_sent(http) < 4300
    assert {role_at(http, path) for path in paths} == {"organiser"}
    assert len(http.cookies.jar) == 70
    assert bytes_sent(http) < 4300


def test_a_pile_from_the_first_release_shrinks_and_still_opens_its_games(server, http):
    event = HostedTournament.create(server, ["Ann", "Bo"], rules=["warband"])
    table = f"/games/{event.game(event.pair([['p1', 'p2']])['tables'][0]).id}"
    http.cookies.set(f"t-{event.id}", f"p2.{event.tokens['p2']}", "127.0.0.1")
    for n in range(120):
        later = "z" * 24 + chr(97 + n // 26) + chr(97 + n % 26)
        http.cookies.set(f"t-{later}", f"organiser.{'a' * 32}", "127.0.0.1")
    for _ in range(40):
        assert role_at(http, table) == "b1"
    assert bytes_sent(http) < 4300
    for _ in range(2):
        http.get("/check")
    assert f"t-{event.id}" not in [cookie.name for cookie in http.cookies.jar]
    assert role_at(http, f"/tournaments/{event.id}") == "p2"
    assert role_at(http, table) == "b1"


def test_no_cookie_of_the_largest_game_is_too_big_for_a_browser(http):
    sides = [[f"{side} {n}" for n in range(64)] for side in "AB"]
    answer = http.post("/games", json={"rules": ["warband"], "sides": sides, "judge": True})
    assert max(len(f"{cookie.name}={cookie.value}") for cookie in http.cookies.jar) <= 4096
    assert len(set(re.findall(r"/join#(\w+)", http.get(answer.json()["go"]).text))) == 129


def test_a_desk_at_which_a_hall_signs_up_keeps_the_organiser_and_the_latest(http):
    path = succeeded(http.post("/tournaments", json={"name": "Open", "registration": True}))["go"]
    for n in range(95):
        assert "go" in succeeded(http.post(f"{path}/sign-up", json={"name": f"Ann {n}"}))
    assert role_at(http, path) == "organiser"
    assert succeeded(http.get(f"{path}/api?as=p95"))["you"] == "p95"

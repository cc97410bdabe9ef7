from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from tests.service.web.seats import OWN_PAGE, headers_of
from tests.support.client import HostedGame, bearer, refused
from tests.support.process import ServerProcess
from tests.support.server import Server
from tests.support.tournament import HostedTournament
from warband_service.hosting.cache import LogCache
from warband_service.hosting.streams import TooManyRequests
from warband_service.web import rate_limit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rate_limit, "time", clock)
    return clock


@pytest.fixture
def strict(tmp_path, clock):
    """While its clock stands still, a caller has 16 requests."""
    with Server(tmp_path, "--rate-limit", 8) as server:
        yield server


def let_in(limit, callers):
    """How many of these requests, all from one address, pass."""

    def passes(caller):
        try:
            limit.admit(caller, "hall")
        except TooManyRequests:
            return False
        return True

    return sum(map(passes, callers))


def served(answers):
    return sum(answer.json().get("code") != "rate-limited" for answer in answers)


def test_a_caller_gets_a_burst_of_two_seconds_and_then_the_rate(clock):
    limit = rate_limit.RateLimit(8)
    assert let_in(limit, ["Ann"] * 17) == 16
    assert let_in(limit, ["Bo"]) == 1
    clock.now += 1
    assert let_in(limit, ["Ann"] * 9) == 8


def test_an_address_gets_500_times_as_much(clock):
    assert let_in(rate_limit.RateLimit(1), range(1100)) in (999, 1000)  # A sum of floats.


def test_made_up_tokens_buy_no_more_new_games(strict):
    assert served(strict.client().post("/v1/games", headers=bearer(n + 1)) for n in range(20)) == 16


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize(
    ("header", "made_up"),
    [("Cookie", "x={}"), ("Cookie", "seats=a1.{:a>32}"), ("Authorization", "Bearer {}")],
)
def test_made_up_credentials_buy_nothing(strict, clock, method, header, made_up):
    path = f"/games/{HostedGame.create(strict).id}/api" + "/undo" * (method == "POST")
    clock.now += 2
    sent = [{header: made_up.format(letter)} for letter in "abcdefghijklmnopqrst"]
    assert served(strict.http.request(method, path, headers=each) for each in sent) == 16


def test_a_token_has_one_allowance_however_it_is_sent(strict):
    game = HostedGame.create(strict)
    path, seats = f"/games/{game.id}/api", headers_of(game, "a1")["Cookie"]
    padded = (strict.client().get(path, headers={"Cookie": f"{seats}; x={n}"}) for n in range(10))
    assert served([*padded, *(game.get("", "a1") for _ in range(10))]) == 16
    assert served([game.get("", "b1")]) == 1


def test_a_hall_behind_a_proxys_password_signs_up_and_plays_unthrottled(strict):
    event = HostedTournament.create(strict, rules=["warband"], registration=True)
    path = f"/tournaments/{event.id}"
    hall = [strict.client(auth=("club", "hall"), headers=OWN_PAGE) for _ in range(20)]
    assert served(p.post(f"{path}/sign-up", json={"name": str(id(p))}) for p in hall) == 20
    assert served(strict.client().post(f"{path}/join", headers=OWN_PAGE) for _ in hall) == 20
    table = f"/games/{event.pair()['tables'][0]['game']}"
    assert served(phone.get(f"{table}/api") for phone in hall) == 20
    assert served(phone.post(f"{table}/api/undo") for phone in hall) == 20


def test_a_refused_request_reads_nothing_from_the_store(strict, monkeypatch):
    asked, get = [], LogCache.get_any
    monkeypatch.setattr(LogCache, "get_any", lambda *given: asked.append(1) or get(*given))
    path = f"/games/{'a' * 26}/api"
    assert served(strict.http.get(path, headers=bearer(n + 1)) for n in range(20)) == 16
    assert len(asked) == 16


@pytest.mark.process
def test_a_hall_of_500_phones_is_not_throttled_where_one_greedy_caller_is(tmp_path):
    with ServerProcess(tmp_path, "--rate-limit", 5) as server, ExitStack() as phones:
        event = HostedTournament.create(server)
        succeeded = event.import_players("Name\n" + "\n".join(f"Ann {n}" for n in range(500)))
        assert len(succeeded.json()["players"]) == 500
        answers = [event.request("GET", "/rounds", "organiser") for _ in range(200)]
        greedy = next(answer for answer in answers if not answer.is_success)
        assert "5 a second" in refused(greedy, 429, "rate-limited")["detail"]
        assert greedy.headers["retry-after"] == "1"
        hall = [
            phones.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            for _ in range(500)
        ]
        for signed_in in (True, False):
            for n, phone in enumerate(hall, 1):
                headers = {"Authorization": f"Bearer {event.tokens[f'p{n}']}"} if signed_in else {}
                phone.request("GET", f"{event.path}/rounds", headers=headers)
            for phone in hall:
                with phone.getresponse() as response:
                    assert response.status == 200, response.read()
                    response.read()

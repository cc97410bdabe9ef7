from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from tests.support.client import refused
from tests.support.process import ServerProcess
from tests.support.tournament import HostedTournament
from warband_service.hosting.streams import TooManyRequests
from warband_service.web import rate_limit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rate_limit, "time", clock)
    return clock


def let_in(limit, tokens, method="GET", of_a_log=True):
    """How many of these requests, all from one address, pass."""

    def passes(token):
        headers = [(b"authorization", str(token).encode())]
        scope = {"client": ("hall", 1), "headers": headers, "method": method}
        try:
            limit.admit(scope | {"path_params": {"id": "x"} if of_a_log else {}})
        except TooManyRequests:
            return False
        return True

    return sum(map(passes, tokens))


def test_a_caller_gets_a_burst_of_two_seconds_and_then_the_rate(clock):
    limit = rate_limit.RateLimit(8)
    assert let_in(limit, ["Ann"] * 17) == 16
    assert let_in(limit, ["Bo"]) == 1
    clock.now += 1
    assert let_in(limit, ["Ann"] * 9) == 8


def test_an_address_gets_500_times_as_much(clock):
    assert let_in(rate_limit.RateLimit(1), range(1100)) in (999, 1000)  # A sum of floats.


def test_made_up_tokens_buy_no_more_new_games(clock):
    assert let_in(rate_limit.RateLimit(8), range(17), "POST", of_a_log=False) == 16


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

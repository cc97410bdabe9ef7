"""Two nodes behind a real nginx, with the operators' own configuration."""

import re
import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

import warband_service
from tests.service.web.seats import OWN_PAGE, headers_of
from tests.support.client import HostedGame, succeeded
from tests.support.daemons import nginx
from tests.support.duel import STRIKE, duel
from tests.support.process import ServerProcess
from tests.support.sockets import opened

RATE = 10


@pytest.fixture(scope="module")
def proxy(postgres, tmp_path_factory, child_processes):
    """As in the middle of an upgrade, the second node has other static files."""
    folder = tmp_path_factory.mktemp("proxy")
    newer = shutil.copytree(Path(warband_service.__file__).parent, folder / "new/warband_service")
    (newer / "web/static/new.css").write_text("/* New. */")
    store = {"database": postgres.new_database(), "data": folder / "keys"}
    variables = {"PYTHONPATH": str(newer.parent)}
    with (
        ServerProcess(folder / "1", "--rate-limit", RATE, **store) as first,
        ServerProcess(folder / "2", "--rate-limit", RATE, variables=variables, **store) as second,
        nginx(first.port, second.port) as url,
    ):
        yield url


@pytest.fixture
def phone(proxy):
    """Gives a new one, with its own connection and cookies."""
    with ExitStack() as phones:
        options = {"base_url": proxy, "timeout": 30, "trust_env": False, "verify": False}
        yield lambda **more: phones.enter_context(httpx.Client(**options, **more))


def test_the_largest_game_is_started_with_an_invitation_for_every_seat(phone):
    sides, http = [[f"{side} {n}" for n in range(64)] for side in "AB"], phone()
    body = {"rules": ["warband"], "sides": sides, "judge": True}
    invite = succeeded(http.post("/games", json=body, headers=OWN_PAGE))["go"]
    for _ in ("first node", "second node"):
        assert len(set(re.findall(r"/join#(\w+)", http.get(invite).text))) == 129


def test_a_pages_socket_passes_to_either_node(phone, proxy):
    server = SimpleNamespace(http=phone())
    game = duel(server)
    path = f"/games/{game.id}/api/socket"
    cookies = {"Cookie": f"{headers_of(game, 'a1')['Cookie']}; others={'x' * 20_000}"}
    page = partial(opened, server, path, {"after": 4}, origin=proxy, additional_headers=cookies)
    with page() as one, page() as other:
        assert one.ask(action=STRIKE)["receipt"] == other.entry()["receipt"]


def test_a_browser_with_as_many_cookies_as_it_can_hold_is_served(phone):
    pile = "; ".join(f"t-{'a' * 23}{n:03}=organiser.{'a' * 32}" for n in range(180))
    assert phone().get("/", headers={"Cookie": pile}).status_code == 200


def test_a_page_gets_its_own_files_whichever_node_is_asked(phone):
    http = phone()
    sheets = {re.search(r"/static/\w+/warband.css", http.get("/").text)[0] for _ in range(2)}
    assert len(sheets) == 2
    assert [http.get(sheet).status_code for sheet in sheets for _ in range(2)] == [200] * 4


@pytest.mark.parametrize("auth", [None, ("club", "hall")])
def test_a_hall_of_spectators_is_not_throttled_where_one_of_them_is(phone, auth):
    path = f"/games/{HostedGame.create(SimpleNamespace(http=phone())).id}/api"
    hall = [phone(auth=auth) for _ in range(12 * RATE)]
    assert {http.get(path).status_code for http in hall} == {200}
    made_up = ({"Cookie": f"seats={n}"} for n in range(100 * RATE))
    assert any(hall[0].get(path, headers=each).status_code == 429 for each in made_up)

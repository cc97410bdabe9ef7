from pathlib import Path

import pytest

from tests.support.client import HostedGame
from tests.support.clocks import machine  # noqa: F401
from tests.support.duel import duel
from tests.support.process import ServerProcess
from tests.support.server import Server
from tests.support.stores import new_database, postgres  # noqa: F401

ENVELOPE = Path(__file__).with_name("envelope.py")


@pytest.fixture
def game(server):
    return duel(server)


@pytest.fixture(scope="session")
def own_server(tmp_path_factory):
    """A second service, with the envelope plugin. A test may restart it or edit its own games."""
    with Server(tmp_path_factory.mktemp("own"), "--plugin", ENVELOPE) as running:
        yield running


@pytest.fixture(scope="session")
def own_process(tmp_path_factory, child_processes):
    """The same, for tests that kill it or read its log."""
    with ServerProcess(tmp_path_factory.mktemp("own"), "--plugin", ENVELOPE) as running:
        yield running


@pytest.fixture
def secret_game(own_server):
    """In entry 1, Ann has sealed the word `swordfish`."""
    sides = [["Annabel Quill"], ["Bo"]]
    game = HostedGame.create(own_server, ["warband", "envelope"], sides)
    game.act("a1", {"type": "envelope.seal", "word": "swordfish"})
    return game

import gc

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.process import ServerProcess  # noqa: E402
from tests.support.server import Server  # noqa: E402

pytest_plugins = ["tests.support.browser", "tests.support.tiers"]


def pytest_collection_finish():
    # As the service does: the collector would go through every module and test again and again.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor need flags."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def server_process(tmp_path_factory, child_processes):
    """The same, for tests that need a socket or the command's own set-up."""
    with ServerProcess(tmp_path_factory.mktemp("process")) as running:
        yield running

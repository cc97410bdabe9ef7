import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.server import Server  # noqa: E402


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor need flags."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running

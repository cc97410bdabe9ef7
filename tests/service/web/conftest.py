import pytest


@pytest.fixture
def server(request, server):
    """A browser needs a socket."""
    return (
        request.getfixturevalue("server_process") if "browser" in request.fixturenames else server
    )


@pytest.fixture
def own_server(own_process):
    return own_process

import pytest

from tests.service.notifications.told import serving
from tests.support.channel import StandIn
from warband_service.notifications import notifier


@pytest.fixture
def channel(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(notifier, "GATHER_SECONDS", 0.02)
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def host(tmp_path, channel):
    with serving(tmp_path, channel) as running:
        yield running

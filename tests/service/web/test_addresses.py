"""The address that phones are given, on a machine whose adapters are made up."""

import re

import ifaddr
import pytest

from tests.service.web.seats import OWN_PAGE
from tests.support.process import ServerProcess
from warband_service.hosting.addresses import addresses_for_others

ADAPTERS = {
    "lo": "127.0.0.1",
    "docker0": "198.51.100.1",
    "unplugged": "169.254.7.7",
    "six": ("2001:db8::1", 0, 0),
    "wlan0": "192.0.2.7",
}
MOCK = f"""
from types import SimpleNamespace as Thing

def get_adapters():
    return [
        Thing(nice_name=name, ips=[Thing(ip=ip, is_IPv4=isinstance(ip, str))])
        for name, ip in {ADAPTERS}.items()
    ]
"""


@pytest.mark.parametrize(
    ("listening_on", "given"),
    [
        ("0.0.0.0", ["192.0.2.7", "198.51.100.1"]),
        ("::", ["192.0.2.7", "198.51.100.1"]),
        ("192.0.2.9", ["192.0.2.9"]),
        ("2001:db8::1", ["[2001:db8::1]"]),
        ("127.0.0.1", []),
        ("::1", []),
        ("LocalHost", []),
    ],
)
def test_only_addresses_that_others_can_reach_are_given(monkeypatch, listening_on, given):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert addresses_for_others(listening_on) == given


def invitations(server, **headers):
    new = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}
    go = server.http.post("/games", json=new, headers=OWN_PAGE).json()["go"]
    page = server.http.get(go, headers=headers).text
    server.http.cookies.clear()
    return set(re.findall(r'value="(http://[^/]+)/games', page)), "only on this computer" in page


@pytest.mark.process
def test_on_a_lan_serve_prints_the_address_for_phones_and_links_use_it(tmp_path):
    (tmp_path / "ifaddr.py").write_text(MOCK)
    with ServerProcess(
        tmp_path, "--host", "0.0.0.0", variables={"PYTHONPATH": str(tmp_path)}
    ) as lan:
        address = f"http://192.0.2.7:{lan.port}"
        printed = lan._process.stdout.readline().decode().strip()
        assert printed == f"Phones on the same network should use {address}"
        assert invitations(lan) == ({address}, False)
        assert invitations(lan, Host="club.test") == ({"http://club.test"}, False)


def test_links_that_no_phone_can_follow_say_so(server):
    assert invitations(server) == ({server.origin}, True)

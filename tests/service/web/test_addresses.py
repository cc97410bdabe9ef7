"""The address that phones are given, on a machine whose adapters are made up."""

import re

import click
import ifaddr
import pytest

from tests.service.web.seats import OWN_PAGE
from tests.support.client import HostedGame, bearer, succeeded
from tests.support.process import ServerProcess
from tests.support.server import Server, warband
from warband_service.cli.serve import serve
from warband_service.hosting.addresses import find_reach

WIFI, OTHER, VIRTUAL = "192.0.2.7", "203.0.113.5", "198.51.100.1"
PUBLIC = "https://club.test"
PAGES_WITH_LINKS = (
    "", "/players", "/players/p1", "/print", "/print/slips", "/projector", "/settings", "/move",
)  # fmt: skip
LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": VIRTUAL,
    "unplugged": "169.254.7.7",
    "six": ("2001:db8::1", 0, 0),
    "wlan0": WIFI,
}
MOCK = f"""
from types import SimpleNamespace as Thing

def get_adapters():
    return [
        Thing(nice_name=name, ips=[Thing(ip=ip, nice_name=name)]) for name, ip in {LAPTOP}.items()
    ]
"""


@pytest.fixture
def adapters(monkeypatch):
    """By name; or, as on Windows, by the device's description and then its name."""

    def get_adapters():
        return [
            ifaddr.Adapter(name, name.split("|")[0], [ifaddr.IP(ip, 24, name.split("|")[-1])])
            for name, ip in plugged.items()
        ]

    plugged = dict(LAPTOP)
    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return plugged


def reached(listening_on, public_url=None, own_url="http://localhost:8000"):
    reach = find_reach(listening_on, public_url, own_url)
    return reach.origin, reach.doubt


@pytest.mark.parametrize(
    ("listening_on", "public_url", "origin", "doubt"),
    [
        ("0.0.0.0", None, f"http://{WIFI}:8000", None),
        ("::", None, f"http://{WIFI}:8000", None),
        ("192.0.2.9", None, "http://192.0.2.9:8000", None),
        ("2001:db8::1", None, "http://[2001:db8::1]:8000", None),
        (VIRTUAL, None, f"http://{VIRTUAL}:8000", "virtual"),
        ("127.0.0.1", None, "http://localhost:8000", "only-here"),
        ("::1", None, "http://localhost:8000", "only-here"),
        ("LocalHost", None, "http://localhost:8000", "only-here"),
        ("0.0.0.0", PUBLIC, PUBLIC, None),
        ("127.0.0.1", PUBLIC, PUBLIC, None),  # Behind a proxy.
        ("127.0.0.1", f"http://{WIFI}:8000", f"http://{WIFI}:8000", "only-here"),
        ("0.0.0.0", "http://0.0.0.0:8000", "http://0.0.0.0:8000", "only-here"),
    ],
)
def test_an_address_that_others_can_reach_is_given_or_else_doubted(
    adapters, listening_on, public_url, origin, doubt
):
    assert reached(listening_on, public_url) == (origin, doubt)


@pytest.mark.parametrize(
    "name",
    [
        "Hyper-V Virtual Ethernet Adapter|vEthernet (WSL)",
        "VirtualBox Host-Only Ethernet Adapter|Ethernet 2",
        "VMware Virtual Ethernet Adapter for VMnet8|VMware Network Adapter VMnet8",
        "TAP-Windows Adapter V9|Local Area Connection",
        "Wintun Userspace Tunnel|Office",
        *["bridge100", "utun3", "vboxnet0", "virbr0", "tailscale0", "wg0", "br-5d1e"],
    ],
)
def test_a_virtual_adapter_is_the_last_resort(adapters, name):
    adapters.clear()
    adapters[name] = VIRTUAL
    assert reached("0.0.0.0") == (f"http://{VIRTUAL}:8000", "virtual")
    adapters["Intel(R) Wi-Fi 6 AX201 160MHz|Wi-Fi"] = WIFI
    assert reached("0.0.0.0") == (f"http://{WIFI}:8000", None)
    assert reached("0.0.0.0", own_url=f"http://{VIRTUAL}:8000") == (f"http://{WIFI}:8000", None)


def test_on_two_networks_the_one_that_the_browser_came_by_is_meant(adapters):
    adapters["eth0"] = OTHER
    assert reached("0.0.0.0") == (f"http://{WIFI}:8000", "several")
    assert OTHER in find_reach("0.0.0.0", None, "http://localhost:8000").warning
    assert reached("0.0.0.0", own_url=f"http://{OTHER}:8000") == (f"http://{OTHER}:8000", None)


def links_and_doubts(page):
    links = re.findall(r"(https?://[^/]+)/(?:games|tournaments)/", page.text)
    return set(links), set(re.findall(r'data-doubt="(.+?)"', page.text))


def invitations(server, at="", **headers):
    new = {"rules": ["warband"], "sides": [["Ann"], ["Bo"]]}
    go = server.http.post("/games", json=new, headers=OWN_PAGE).json()["go"]
    return links_and_doubts(server.http.get(at + go, headers=headers))


def test_links_follow_the_laptop_from_network_to_network(tmp_path, adapters):
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        assert invitations(server) == ({f"http://{WIFI}"}, set())
        adapters["wlan0"] = OTHER
        assert invitations(server) == ({f"http://{OTHER}"}, set())
        adapters.clear()
        assert invitations(server) == ({server.origin}, {"no-network"})


def test_a_containers_own_address_is_given_to_nobody(tmp_path, adapters):
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        # The browser asks for localhost, and the request arrives at the container's adapter.
        found = invitations(server, at=f"http://{WIFI}:8000", Host="localhost:8000")
        assert found == ({"http://localhost:8000"}, {"forwarded"})


@pytest.mark.process
def test_on_a_lan_serve_prints_the_address_for_phones_and_links_use_it(tmp_path):
    (tmp_path / "ifaddr.py").write_text(MOCK)
    with ServerProcess(
        tmp_path, "--host", "0.0.0.0", variables={"PYTHONPATH": str(tmp_path)}
    ) as lan:
        address = f"http://{WIFI}:{lan.port}"
        assert lan._process.stdout.readline().decode().split()[-1] == address
        assert invitations(lan) == ({address}, set())
        assert invitations(lan, Host="club.test") == ({"http://club.test"}, set())


@pytest.mark.process
def test_every_link_starts_with_the_public_url(tmp_path):
    with ServerProcess(tmp_path, "--public-url", f"{PUBLIC}/") as server:
        assert server._process.stdout.readline().decode().split()[-1] == PUBLIC
        assert invitations(server) == invitations(server, Host="other.test") == ({PUBLIC}, set())
        cup = succeeded(server.http.post("/v1/tournaments", json={"name": "Cup"}))
        path, organiser = f"/v1/tournaments/{cup['id']}", bearer(cup["tokens"]["organiser"])
        for route in ("players", "judges"):
            answer = server.http.post(f"{path}/{route}", json={"name": "Ann"}, headers=organiser)
            assert succeeded(answer)["link"].startswith(f"{PUBLIC}/tournaments/")


@pytest.mark.parametrize(
    "url", ["", "club.test", "ftp://club.test", "http://a/b", "http://a:99999", "http://u:p@a"]
)
def test_a_public_url_that_no_link_could_start_with_is_refused(url):
    with pytest.raises(click.BadParameter) as refusal:
        serve.make_context("serve", ["--public-url", url])
    assert refusal.value.param.name == "public_url"


def test_every_page_with_a_link_for_others_says_when_no_phone_can_follow_it(server):
    assert invitations(server) == ({server.origin}, {"only-here"})
    with server.client(headers=OWN_PAGE) as http:
        new = {"name": "Cup", "registration": True}
        base = http.post("/tournaments", json=new).json()["go"].partition("?")[0]
        for route in ("players", "judges"):
            succeeded(http.post(f"{base}/api/{route}?as=organiser", json={"name": "Ann"}))
        for path in PAGES_WITH_LINKS:
            page = http.get(base + path)
            assert 'class="qr"' in page.text, path
            assert links_and_doubts(page)[1] == {"only-here"}, path


def test_a_link_issued_again_takes_the_public_url_or_is_warned_of(server, monkeypatch):
    command = ("token", HostedGame.create(server).id, "a1", *server.store)
    assert warband(*command).stderr
    monkeypatch.setenv("WARBAND_PUBLIC_URL", PUBLIC)
    done = warband(*command)
    assert (done.stdout.partition("/games/")[0], done.stderr) == (PUBLIC, "")

"""The addresses at which other devices can reach this machine."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

import ifaddr

# Containers, virtual machines and VPNs: Linux's and macOS's names, then Windows's descriptions.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vboxnet|vnic|bridge|lx[cd]br|incusbr|podman|cni|flannel"
    r"|u?tun|tap|wg|ppp|ipsec|zt|feth)"
    r"|virtual|vmware|hyper-v|loopback|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)

Doubt = Literal["only-here", "no-network", "forwarded", "virtual", "several"]


@dataclass(frozen=True, slots=True)
class Reach:
    """What links for other people start with, and why a phone might not get there."""

    origin: str
    doubt: Doubt | None = None
    others: tuple[str, ...] = ()
    """The origins on this machine's other networks."""
    looked_up: bool = False
    """The address is whatever the network gave this machine, and may change."""

    @property
    def warning(self) -> str | None:
        name_it = "start Warband with --public-url and the address that phones should use"
        warnings = {
            "only-here": "These links work only on this computer. "
            "For phones, start Warband with --host 0.0.0.0.",
            "no-network": "These links work only on this computer, which is on no network. "
            "Connect it to the phones' Wi-Fi.",
            "forwarded": "These links work only on this computer. Warband is in a container or "
            f"behind a forwarded port, and cannot see the computer's address: {name_it}.",
            "virtual": f"These links lead to {self.origin}, which seems to belong to a virtual "
            f"machine, a container or a VPN. If a phone cannot open one, {name_it}.",
            "several": f"These links lead to {self.origin}, but this computer is also "
            f"{' and '.join(self.others)}. If a phone cannot open one, {name_it}.",
        }
        return warnings[self.doubt] if self.doubt else None


def find_reach(listening_on: str, public_url: str | None, own_url: str) -> Reach:
    """For somebody on this machine, who reaches the service at `own_url`. Nothing is sent.

    Ask each time: a laptop joins another network, or is given another address, while it serves.
    """
    origin = public_url or own_url
    url = urlsplit(origin)
    real, virtual = _adapters_addresses()
    if is_own(listening_on) and not _is_everywhere(listening_on):
        # Any other address is that of a proxy or a tunnel, which can pass requests on to here.
        direct = url.hostname in real + virtual and url.port == urlsplit(own_url).port
        return Reach(origin, "only-here" if direct or is_own(url.hostname or "") else None)
    if public_url:
        return Reach(origin, "only-here" if is_own(url.hostname or "") else None)
    if url.hostname in real:
        return Reach(origin, looked_up=True)
    found = (real or virtual) if _is_everywhere(listening_on) else [listening_on]
    if not found:
        return Reach(origin, "no-network")
    first, *others = (origin_at(url.scheme, address, url.port) for address in found)
    doubt: Doubt | None = "virtual" if found[0] in virtual else "several" if others else None
    return Reach(first, doubt, tuple(others), looked_up=True)


def origin_at(scheme: str, address: str, port: int | None) -> str:
    name = f"[{address}]" if ":" in address else address
    return f"{scheme}://{name}:{port}" if port else f"{scheme}://{name}"


def is_own(host: str) -> bool:
    """Whether a name or address means "this machine", and so is useless in a link for others."""
    try:
        address = ipaddress.ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return f".{host}".lower().endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _is_everywhere(listening_on: str) -> bool:
    return listening_on in ("0.0.0.0", "::", "")


def _adapters_addresses() -> tuple[list[str], list[str]]:
    """The IPv4 addresses of real adapters, and those of virtual ones."""
    real: list[str] = []
    virtual: list[str] = []
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            ip = address.ip
            if isinstance(ip, str) and not (is_own(ip) or ipaddress.ip_address(ip).is_link_local):
                # On Windows the first describes the device, and the second is its owner's name.
                names = (adapter.nice_name, address.nice_name)
                (virtual if any(map(_VIRTUAL.search, names)) else real).append(ip)
    return real, virtual

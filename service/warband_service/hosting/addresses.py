"""The addresses at which other devices can reach this machine."""

import ipaddress

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vEthernet", "utun", "tun")


def addresses_for_others(listening_on: str) -> list[str]:
    """None where the service listens on this machine alone. Nothing is sent to find them."""
    if listening_on not in ("0.0.0.0", "::", ""):
        name = f"[{listening_on}]" if ":" in listening_on else listening_on
        return [] if is_own(listening_on) else [name]
    adapters = sorted(ifaddr.get_adapters(), key=lambda each: each.nice_name.startswith(_VIRTUAL))
    found = [str(address.ip) for adapter in adapters for address in adapter.ips if address.is_IPv4]
    return [ip for ip in found if not is_own(ip) and not ipaddress.ip_address(ip).is_link_local]


def is_own(host: str) -> bool:
    """Whether a name or address means "this machine", and so is useless in a link for others."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".lower().endswith(".localhost")
    return address.is_loopback or address.is_unspecified

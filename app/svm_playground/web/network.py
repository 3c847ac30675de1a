"""This machine's addresses on the local network, read from its interfaces: nothing is sent."""

import ipaddress
import socket

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Containers, virtual machines and VPNs have interfaces that no phone in the room can reach.
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vmnet",
    "vmware",
    "tun",
    "utun",
)


def is_this_machine(host: str) -> bool:
    """Whether, typed into a phone, this name would mean the phone itself."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_closed(listening_host: str) -> bool:
    """Whether a server listening on this host answers its own machine alone."""
    return listening_host not in _EVERY_INTERFACE and is_this_machine(listening_host)


def addresses_for_phones(listening_host: str) -> list[str]:
    """Where a server listening on this host can be reached from outside, the likeliest first."""
    import psutil  # only a QR code needs it

    if listening_host not in _EVERY_INTERFACE:
        return [] if is_closed(listening_host) else [listening_host]
    family = socket.AF_INET6 if listening_host == "::" else socket.AF_INET
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == family
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]

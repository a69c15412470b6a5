"""Which addresses may be fetched when the address comes from a text, and so from anyone."""

import socket
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network, ip_address

from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from plagscope.sources.protocol import Unavailable

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_LONGEST = 2000


def is_public(address: str) -> bool:
    """An IPv6 address that stands for an IPv4 one is not, as that may be any."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and (ip not in _GLOBAL_UNICAST or ip.sixtofour or ip.teredo):
        return False
    return ip.is_global and not ip.is_multicast


def parsed(address: str) -> Url:
    try:
        url = parse_url(address)
    except LocationParseError:
        url = Url()
    if url.scheme not in ("http", "https") or not url.host or url.auth or len(address) > _LONGEST:
        raise Unavailable("it is not a plain http or https address")
    return url


def resolved(host: str, allows: Callable[[str], bool]) -> list[str]:
    """The caller connects to these very ones, since a second look-up could give others."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise Unavailable(f"{host} was not found; there may be no network") from error
    addresses = [str(each[4][0]) for each in found]
    if not all(map(allows, addresses)):
        raise Unavailable("it leads to an address that is not public")
    return addresses

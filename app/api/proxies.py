"""The address that a request comes from, for the rate limits."""

from collections.abc import Mapping
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any


def client_address(environ: Mapping[str, Any], trusted_proxies: int) -> str:
    peer: str = environ.get("REMOTE_ADDR", "")
    if not trusted_proxies and ":" not in peer:
        return peer
    hops = [*environ.get("HTTP_X_FORWARDED_FOR", "").split(","), peer]
    try:
        address = ip_address(hops[-1 - trusted_proxies].strip())
    except (ValueError, IndexError):
        return peer
    if isinstance(address, IPv6Address):  # one subscriber has a whole /64
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)

"""Who a request comes from, and how long they are still there to wait."""

import re
import socket
from collections.abc import Callable, Mapping
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

import gevent
from flask import Request, request

from app.api import metrics
from app.domain.refusal import Refusal
from app.service.chance import hash_token
from app.service.palace import Palace
from app.service.waiting import Patience
from app.store import gate
from app.store.gate import Caller
from app.store.listener import Waiter

WHOLE_NUMBER = re.compile("[0-9]{1,100}")
_BEYOND_ANY_VERSION = 2**31
_READABLE = 1


def admit(palace: Palace, req: Request, game_id: str) -> Caller:
    """Runs before the fields are validated, so that bad requests count towards the limits too."""
    environ = req.environ
    token_hash = ""
    if authorization := environ.get("HTTP_AUTHORIZATION"):
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal("unauthorized", "The header must read `Authorization: Bearer TOKEN`.")
        token_hash = hash_token(token.strip())
    # The game's events are fetched in the same round trip. The schema refuses a bad `since` later.
    typed = req.args.get("since", "") if game_id and environ["QUERY_STRING"] else ""
    since = min(int(typed), _BEYOND_ANY_VERSION) if WHOLE_NUMBER.fullmatch(typed) else None
    address = _address(environ, palace.settings.trusted_proxies)
    caller = gate.admit(palace.db, Caller(token_hash, address), game_id, since)
    environ["palace.player_id"] = caller.player
    environ["palace.game_id"] = game_id or None
    return caller


def patience(seconds: float) -> Patience:
    if seconds:
        request.environ["palace.held"] = True
    return Patience(seconds, _watch_for_hang_up)


def _address(environ: Mapping[str, Any], trusted_proxies: int) -> str:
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


def _watch_for_hang_up(waiter: Waiter) -> Callable[[], None]:
    client = request.environ["gunicorn.socket"]
    watcher = gevent.get_hub().loop.io(client.fileno(), _READABLE)
    watcher.start(_check_line, client, watcher, waiter)
    metrics.PARKED.inc()

    def stop() -> None:
        metrics.PARKED.dec()
        watcher.stop()
        watcher.close()

    return stop


def _check_line(client: socket.socket, watcher: Any, waiter: Waiter) -> None:
    """Readable means a hang-up, unless the client has sent its next request already."""
    watcher.stop()
    try:
        still_there = bool(client.recv(1, socket.MSG_PEEK))
    except OSError:
        still_there = False
    if not still_there:
        waiter.dismiss()

"""Decorators that say who may call a route, and hand the route its `caller`.

They go above `arguments`, so that a request with wrong fields counts towards its rate limit too.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from flask import g, request

from app.api import body
from app.api.blueprint import current_store
from app.api.middleware import log_fields
from app.api.proxies import client_address
from app.api.reasons import BadRequest
from app.domain.errors import Why
from app.domain.rules.errors import Refusal
from app.service.games.access import visible
from app.service.ids import hash_token
from app.store import Store
from app.store.auth import Caller, Credentials

View = Callable[..., Any]


def with_caller(*, token_required: bool = True) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def authenticated(**path: Any) -> Any:
            store = current_store()
            caller = store.auth.authenticate(_read_request(store))
            _admit(caller, token_required)
            return view(caller=caller, **path)

        vars(authenticated)["token_required"] = token_required  # for the spec
        return authenticated

    return decorate


def with_caller_and_game(*, token_required: bool = True) -> Callable[[View], View]:
    """The route also gets the `game` with the id in its path, if the caller may see it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def authenticated(id: str, **path: Any) -> Any:
            store = current_store()
            caller, game = store.auth.authenticate_and_load(_read_request(store), id)
            _admit(caller, token_required, game_id=id)
            return view(caller=caller, game=visible(game, caller.player), **path)

        vars(authenticated)["token_required"] = token_required
        return authenticated

    return decorate


def _read_request(store: Store) -> Credentials:
    """The body is taken in first, or a slow one would be judged by an old token and clock."""
    environ = request.environ
    if environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH"):
        g.body = body.receive(environ)
    token_hash = ""
    if authorization := environ.get("HTTP_AUTHORIZATION"):
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal(BadRequest.NOT_BEARER)
        token_hash = hash_token(token.strip())
    return Credentials(token_hash, client_address(environ, store.settings.trusted_proxies))


def _admit(caller: Caller, token_required: bool, **logged: str) -> None:
    log_fields().update(logged, player_id=caller.player)
    if token_required and caller.player is None:
        raise Refusal(Why.TOKEN_MISSING)

"""Decorators that say who may call a route, and hand the route its `caller`.

They go above `arguments`, so that a request with wrong fields counts towards its rate limit too.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any
from urllib.parse import unquote, urlsplit

from flask import g, request

from app.api import body
from app.api.blueprint import current_store
from app.api.middleware import log_fields
from app.api.proxies import client_address
from app.api.reasons import BadField, BadRequest
from app.api.schemas.site_fields import ExternalId
from app.domain.rules.errors import InvalidInput, Refusal, Violation
from app.service.games.access import visible_or_moved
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


def with_player_or_site(view: View) -> View:
    """The route needs a player, or a site's key alone."""

    @wraps(view)
    def authenticated(**path: Any) -> Any:
        store = current_store()
        caller = store.auth.authenticate(_read_request(store))
        _admit(caller, token_required=not caller.is_site_itself)
        return view(caller=caller, **path)

    vars(authenticated)["token_required"] = True
    return authenticated


def with_site(view: View) -> View:
    """The route needs a site's key. An `external_id` in its path is validated too."""

    @wraps(view)
    def authenticated(**path: Any) -> Any:
        store = current_store()
        caller = store.auth.authenticate(_read_request(store))
        log_fields()["site_id"] = caller.site_id
        if "external_id" in path:
            # Routing has decoded `%2F` to a slash, so `a%2Ftokens` may have matched another route.
            typed = urlsplit(request.environ["RAW_URI"]).path.split("/")[4]
            path["external_id"] = _external_id(unquote(typed, encoding="latin-1"), "external_id")
        return view(caller=caller._replace(player=None), **path)

    vars(authenticated)["site_key_required"] = True
    return authenticated


def with_caller_and_game(*, token_required: bool = True) -> Callable[[View], View]:
    """The route also gets the `game` with the id in its path, if the caller may see it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def authenticated(id: str, **path: Any) -> Any:
            store = current_store()
            caller, game = store.auth.authenticate_and_load(_read_request(store), id)
            _admit(caller, token_required, game_id=id)
            return view(caller=caller, game=visible_or_moved(store, id, game, caller), **path)

        vars(authenticated)["token_required"] = token_required
        return authenticated

    return decorate


def _read_request(store: Store) -> Credentials:
    """Receive the body, and read the credentials.

    The body comes first because it may be slow, and the token could be revoked while it arrives.
    """
    environ = request.environ
    if environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH"):
        g.body = body.receive(environ)
    token_hash = ""
    if authorization := environ.get("HTTP_AUTHORIZATION"):
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Refusal(BadRequest.NOT_BEARER)
        token_hash = hash_token(token.strip())
    external_id = None
    if header := environ.get("HTTP_PALACE_PLAYER"):
        external_id = _external_id(unquote(header, encoding="latin-1"), "Palace-Player")
    address = client_address(environ, store.settings.trusted_proxies)
    is_read = environ["REQUEST_METHOD"] in ("GET", "HEAD")
    return Credentials(token_hash, address, external_id, is_read)


def _external_id(wsgi_text: str, field: str) -> str:
    """Bytes that are not UTF-8 are refused, since replacing them could make two ids into one."""
    with suppress(UnicodeError):
        if ExternalId.accepts(text := wsgi_text.encode("latin-1").decode()):
            return text
    raise InvalidInput(Violation(field, BadField.NOT_AN_EXTERNAL_ID))


def _admit(caller: Caller, token_required: bool, **logged: str) -> None:
    log_fields().update(logged, player_id=caller.id if token_required else caller.player)
    if caller.site:
        log_fields()["site_id"] = caller.site

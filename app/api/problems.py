"""The one shape of an error (RFC 9457), and the headers that every reply carries."""

from http import HTTPStatus

import orjson

from app.domain.refusal import Invalid, Refusal

PROBLEM_JSON = "application/problem+json"

# Any origin may call: there are no cookies, so a page can only use a token that it already has.
CORS_HEADERS = [
    ("Access-Control-Allow-Origin", "*"),
    ("Access-Control-Expose-Headers", "Date, ETag, Location, Retry-After, X-Request-Id"),
]

CODES = {
    400: ("malformed_json", "bad_request"),
    401: ("unauthorized",),
    403: ("forbidden",),
    404: ("not_found",),
    405: ("method_not_allowed",),
    408: ("request_timeout",),
    409: (
        *("not_your_turn", "card_not_held", "mixed_ranks", "does_not_fit", "move_not_allowed"),
        *("stale_move", "game_over", "taken_over", "already_out", "not_over", "never_dealt"),
        *("table_full", "already_started", "already_seated", "too_few_players"),
        *("cursor_ahead", "cursor_expired", "idempotency_key_reused", "not_another_player"),
        *("too_many_games", "limit_reached"),
    ),
    413: ("too_large",),
    422: ("invalid_request",),
    429: ("rate_limited",),
    500: ("internal_error",),
    503: ("unavailable",),
}
STATUS_OF = {code: status for status, codes in CODES.items() for code in codes}


def problem(refusal: Refusal) -> tuple[int, list[tuple[str, str]], bytes]:
    """The status, the headers and the body."""
    status = STATUS_OF[refusal.code]
    body: dict[str, object] = {
        "status": status,
        "title": HTTPStatus(status).phrase,
        "detail": refusal.detail,
        "code": refusal.code,
    }
    if isinstance(refusal, Invalid):
        body["errors"] = refusal.errors
    headers = [("Content-Type", PROBLEM_JSON), ("Cache-Control", "no-store")]
    if refusal.retry_after:
        headers.append(("Retry-After", str(refusal.retry_after)))
    if status == 401:
        headers.append(("WWW-Authenticate", "Bearer"))
    return status, headers, orjson.dumps(body)

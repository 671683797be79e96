"""Who may do what: every route, for every role."""

import pytest

from tests.support.contract import SPEC
from tests.support.people import Person, Visitor, at

ROLES = ("anonymous", "stranger", "spectator", "seated", "host", "departed")
# A stranger meets a private game and a spectator a public one. Before the deal, the departed has
# given up the seat; after it, a computer holds it for them.
OPEN = (200,) * 6
PLAYERS = (401, *[200] * 5)
GAME = "/v1/games/{id}"

# The route, the state of the game, the body, and the status for each role.
TABLE = [
    ("GET", "/healthz", None, None, OPEN),
    ("GET", "/readyz", None, None, OPEN),
    ("GET", "/metrics", None, None, OPEN),
    ("GET", "/v1/rules", None, None, OPEN),
    ("GET", "/v1/leaderboard", None, None, OPEN),
    ("GET", "/v1/games", None, None, OPEN),
    ("GET", "/v1/players/{id}", None, None, OPEN),
    ("GET", "/v1/codes/{code}", "lobby", None, OPEN),
    ("POST", "/v1/players", None, {"name": "New"}, (201,) * 6),
    ("GET", "/v1/players/me", None, None, PLAYERS),
    ("PATCH", "/v1/players/me", None, {}, PLAYERS),
    ("DELETE", "/v1/players/me", "dealt", None, (401, *[204] * 5)),
    ("GET", "/v1/players/me/tokens", None, None, PLAYERS),
    ("POST", "/v1/players/me/tokens", None, {}, (401, *[201] * 5)),
    ("DELETE", "/v1/players/me/tokens/{id}", None, None, (401, 404, 404, 404, 204, 404)),
    ("GET", "/v1/players/me/games", None, None, PLAYERS),
    ("GET", "/v1/players/me/invitations", None, None, PLAYERS),
    ("GET", "/v1/players/me/inbox", None, None, PLAYERS),
    ("GET", "/v1/players/me/friends", None, None, PLAYERS),
    ("PUT", "/v1/players/me/friends/{id}", None, None, PLAYERS),
    ("DELETE", "/v1/players/me/friends/{id}", None, None, (401, *[204] * 5)),
    ("POST", "/v1/games", None, {}, (401, *[201] * 5)),
    ("POST", "/v1/games/quick", None, {"seat_count": 5}, PLAYERS),
    ("POST", "/v1/games/join", "lobby", "code", PLAYERS),
    ("POST", "/v1/games/join", "dealt", "code", (401, 409, 409, 200, 200, 200)),
    ("GET", GAME, "lobby", None, (401, 404, 200, 200, 200, 404)),
    ("GET", GAME, "dealt", None, (401, 404, 200, 200, 200, 200)),
    ("POST", GAME + "/moves", "dealt", {"type": "ready"}, (401, 404, 403, 200, 200, 409)),
    ("POST", GAME + "/invitations", "lobby", "friend", (401, 404, 403, 200, 200, 404)),
    ("POST", GAME + "/seats", "lobby", {"computer": "easy"}, (401, 404, 403, 403, 200, 404)),
    ("DELETE", GAME + "/seats/{seat}", "lobby", None, (401, 404, 403, 403, 200, 404)),
    ("POST", GAME + "/start", "lobby", None, (401, 404, 403, 403, 200, 404)),
    ("POST", GAME + "/leave", "dealt", None, (401, 404, 403, 200, 200, 200)),
    ("POST", GAME + "/reclaim", "dealt", None, (401, 404, 403, 200, 200, 200)),
    ("POST", GAME + "/rematch", "ended", None, (401, 404, 403, 200, 200, 200)),
    ("GET", GAME + "/replay", "dealt", None, (401, 404, 409, 409, 409, 409)),
    ("GET", GAME + "/replay", "ended", None, (401, 404, 200, 200, 200, 200)),
]


def test_every_route_has_a_row():
    routes = {
        (method.upper(), path)
        for path, operations in SPEC["paths"].items()
        for method in operations.keys() - {"parameters"}
    }
    assert {(method, path) for method, path, *_ in TABLE} == routes


def staged(people, state, public):
    host, guests = people["host"], (people["seated"], people["departed"])
    game = host.create(seat_count=4, visibility="public" if public else "private")
    for guest in guests:
        guest.join(game)
    if state != "lobby":
        host.post(at(game, "start"))
    for leaver in (host, *guests) if state == "ended" else guests[1:]:
        leaver.post(at(game, "leave"))
    return game


@pytest.mark.parametrize(
    ("method", "route", "state", "body", "expected"),
    TABLE,
    ids=[f"{method} {route} {state or ''}" for method, route, state, *_ in TABLE],
)
def test_who_may(stack, method, route, state, body, expected):
    statuses = []
    for role in ROLES:
        people = {each: Person(stack.url) for each in {role, "host", "seated", "departed"}}
        caller = Visitor(stack.url) if role == "anonymous" else people[role]
        friend = Person(stack.url)
        game = staged(people, state, public=role == "spectator") if state else {"code": ""}
        if body == "friend":
            people[role].befriend(friend)
        if "tokens/" in route:
            subject = people["host"].post("/v1/players/me/tokens")["id"]
        else:
            subject = game["id"] if route.startswith(GAME) else friend.id
        bodies = {"code": {"code": game["code"]}, "friend": {"player_id": friend.id}}
        path = route.format(id=subject, code=game["code"], seat=1)
        reply = caller.send(method, path, bodies[body] if isinstance(body, str) else body)
        statuses.append(reply.status_code)
    assert dict(zip(ROLES, statuses, strict=True)) == dict(zip(ROLES, expected, strict=True))

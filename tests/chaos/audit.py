"""The promise, checked after the run. Each check yields the ways in which it was broken."""

from collections import Counter
from contextlib import suppress

from app.domain.rules import play
from app.domain.rules.errors import Refusal
from app.domain.rules.game import deal
from app.domain.rules.moves import Move
from app.domain.rules.options import Rules
from tests.support.servers import eventually

LONGEST_WAIT = 5


def audit(table):
    if table.failure:
        yield f"a client gave up: {table.failure}"
        return
    try:
        yield from _check_games(table)
    except RuntimeError as refusal:  # such as the replay of a game that has not ended
        yield str(refusal)


def _check_games(table):
    owed = [Counter() for _ in table.people]
    for game in table.games:
        replay = table.ask("GET", f"/v1/games/{game}/replay", table.people[0])
        yield from _check_record(table, replay)
        for seat, person in enumerate(table.people if replay["result"] else ()):
            xp = table.ask("GET", f"/v1/games/{game}", person)["you"]["xp_won"]
            owed[seat].update(games=1, wins=int(replay["result"]["winner"] == seat), xp=xp)
    for person, totals in zip(table.people, owed, strict=True):
        yield from _check_totals(table, person, totals)
    listed = table.ask("GET", "/v1/players/me/games?limit=100", table.people[0])["items"]
    if len(listed) != min(100, len(table.games)):
        yield f"{len(table.games)} games were asked for, but {len(listed)} were opened"


def longest_wait(table, outages):
    """In seconds, leaving out the time that Redis was down. No other fault counts as an excuse."""

    def waited(began, ended):
        down = sum(max(0, min(ended, to) - max(began, since)) for since, to in outages)
        return ended - began - down

    return max((waited(*each) for each in table.waits), default=0)


def _check_record(table, replay):
    events = replay["events"]
    for seat in range(len(table.people)):
        made = [each["move"] for each in events if each["type"] == "move" and each["seat"] == seat]
        numbered = [move | {"seq": seq} for seq, move in enumerate(made)]
        if numbered != table.acknowledged[replay["id"], seat]:
            yield f"game {replay['id']}: seat {seat}'s acknowledged moves are not the replay's"
    game = deal(Rules(**replay["rules"]), tuple(replay["deck"]), replay["seat_count"])
    with suppress(Refusal):
        for step in replay["moves"]:
            game, _ = play.apply(game, step["seat"], Move.from_dict(step["move"]))
        if game.phase == replay["status"]:
            return
    yield f"game {replay['id']}: the replay's moves do not lead to its end"


def _check_totals(table, person, owed):
    def counted():
        profile = table.ask("GET", "/v1/players/me", person)
        return Counter({name: profile[name] for name in ("games", "wins", "xp")})

    try:
        eventually(lambda: counted() == owed, LONGEST_WAIT)
    except TimeoutError:
        yield f"player {person['id']} is owed {dict(owed)} but has {dict(counted())}"

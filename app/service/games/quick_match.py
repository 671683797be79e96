"""Finding opponents who are there, and calling in computers when none come."""

from math import exp
from random import Random
from statistics import mean

from app.domain import lobby, quick
from app.domain.rules.options import PRESETS
from app.domain.scoring import COMPUTER_RATINGS
from app.domain.table import Chair, Table, Terms, Wish
from app.service import ids, quotas
from app.service.games import commits, seating
from app.service.idempotency import Begin, Idempotency, at_most_once
from app.service.players.profiles import find
from app.store import Store, UnitOfWork
from app.store.auth import Caller
from app.store.errors import Conflict
from app.store.snapshot import Snapshot

_HELD_FOR_A_BACKEND_SECONDS = 600  # it makes no requests while its user waits
# A level this much further off is drawn about a third as often.
_REACH, _PROVISIONAL_REACH = 50, 150


def ask(
    store: Store, caller: Caller, preset: str, seat_count: int, wish: Wish, idempotency: Idempotency
) -> Snapshot:
    """A new table opens only while none suits, so simultaneous callers end up together."""
    terms = Terms(
        preset,
        PRESETS[preset],
        origin="quick_match",
        mode="rated",
        turn_seconds=store.settings.quick_turn_seconds,
        site=caller.site,
    )
    chair = Chair(caller.id, bot=find(store, caller, caller.id).bot, wish=wish)
    held = _HELD_FOR_A_BACKEND_SECONDS if caller.has_site_key else store.settings.absent_seconds

    def attempt(begin: Begin) -> Snapshot:
        search = store.quick.search(terms, seat_count, chair)
        waiting = [g for g in store.games.load_all(search.game_ids) if g.table.status == "lobby"]
        own = next((game for game in waiting if caller.id in game.table.players), None)
        found = next((g for g in waiting if g is not own and _suits(store, g, chair)), None)
        if own and _would_move(own.table, chair, has_other=bool(found)):
            commits.commit(store.begin(), own, lobby.leave(own.table, _seat(own, chair), own.now))
            raise Conflict  # and so search again
        game = own or found
        work = begin(game_id := game.table.id if game else ids.new_id())
        work.quick.hold_seat(caller.id, held)
        if own:
            work.games.expect_unchanged(own.table)
            return commits.commit(
                work, own, quick.ask_again(own.table, _seat(own, chair), chair, own.now)
            )
        if found:
            work.quick.expect_same_seat(search)
            return commits.commit(work, found, lobby.join(found.table, chair, found.now))
        quotas.require_room(store)
        work.quick.expect_same_tables(search)
        new = seating.NewTable(terms, seat_count, (), ids.new_secrets())
        return seating.open_table(work, caller, game_id, new, chair)

    return at_most_once(store, caller, idempotency, attempt)


def look_after(store: Store, game: Snapshot) -> UnitOfWork:
    """Free the seat of someone who is gone, or fill the table, or say when to look again."""
    table, now, work = game.table, game.now, store.begin()
    kept_until = _seats_kept_until(store, game)
    first_to_go = min(kept_until, key=kept_until.__getitem__)
    computers_at = quick.computers_come_at(table)
    if kept_until[first_to_go] <= now:
        commits.stage(work, game, lobby.vacate(table, first_to_go, "removed", now))
    elif computers_at is not None and computers_at <= now:
        commits.stage(work, game, lobby.fill(table, _computers_for(store, table), now))
    else:
        work.games.expect_unchanged(table)
        work.schedule.set_timer(table, min(filter(None, [kept_until[first_to_go], computers_at])))
    return work


def _seat(game: Snapshot, chair: Chair) -> int:
    return [each.player for each in game.table.chairs].index(chair.player)


def _would_move(own: Table, chair: Chair, *, has_other: bool) -> bool:
    return not quick.welcomes(own, chair) or (has_other and len(own.players) == 1)


def _suits(store: Store, game: Snapshot, newcomer: Chair) -> bool:
    table = game.table
    for seat, chair in enumerate(table.chairs):  # as they are declared now
        if chair.player and chair.player in game.names:
            table = table.with_chair(seat, chair._replace(bot=game.names[chair.player].bot))
    return (
        quick.welcomes(table, newcomer)
        and not store.friends.kept_apart_from(newcomer.player or "", table.players)
        and min(_seats_kept_until(store, game).values()) > game.now
    )


def _seats_kept_until(store: Store, game: Snapshot) -> dict[int, int]:
    table = game.table
    left = store.presence.seats_kept_for(table.players)
    # Format 1 did not note presence, so its seats count from the table's last change.
    at_least = table.updated_at + store.settings.absent_seconds * 1000
    return {
        seat: max(game.now + left[chair.player], 0 if chair.wish else at_least)
        for seat, chair in enumerate(table.chairs)
        if chair.player
    }


def _computers_for(store: Store, table: Table) -> list[str]:
    """Mostly the nearest level. The next two come up too, so that a rating can settle."""
    players = store.players.load(table.players).values()
    rating = mean([each.rating for each in players] or [1000])
    reach = _PROVISIONAL_REACH if any(each.is_provisional for each in players) else _REACH
    nearest = sorted(COMPUTER_RATINGS, key=lambda level: abs(COMPUTER_RATINGS[level] - rating))[:3]
    weights = [exp(-abs(COMPUTER_RATINGS[level] - rating) / reach) for level in nearest]
    return Random(table.secrets.dice).choices(nearest, weights, k=len(table.chairs))

"""Finding opponents who are there, and calling in computers when none come."""

from math import exp
from random import Random
from statistics import mean

from app.domain import lobby, quick
from app.domain.rules.options import PRESETS
from app.domain.scoring import COMPUTER_RATINGS
from app.domain.table import Chair, Table, Terms, Wish
from app.domain.tasks import Task
from app.service import ids, quotas
from app.service.games import commits, scheduling, seating
from app.service.idempotency import Begin, Idempotency, at_most_once
from app.service.players.profiles import find
from app.store import Store, UnitOfWork
from app.store.auth import Caller
from app.store.errors import Conflict
from app.store.snapshot import Snapshot

# A site's backend makes no requests while its user waits, so their seat is kept for longer.
_HELD_FOR_A_BACKEND_SECONDS = 600
# A computer whose rating is this much further from the players' is picked a third as often.
_RATING_SPREAD, _PROVISIONAL_RATING_SPREAD = 50, 150


def ask(
    store: Store, caller: Caller, preset: str, seat_count: int, wish: Wish, idempotency: Idempotency
) -> Snapshot:
    """Seat the caller at a waiting table that suits, or at a new one.

    A new table opens only if the lists of waiting tables are unchanged since the search. So two
    players who ask at the same moment end up at one table.
    """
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
        if own and _should_change_table(own.table, chair, has_other=bool(found)):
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


def check_table(work: UnitOfWork, game: Snapshot) -> None:
    """Free the seat of someone who has gone, or add computers, or plan when to look again."""
    store, table, now = work.store, game.table, game.now
    if not table.waits_in_quick_match:
        return
    kept_until = _seats_kept_until(store, game)
    first_to_go = min(kept_until, key=kept_until.__getitem__)
    computers_at = quick.computers_come_at(table)
    if kept_until[first_to_go] <= now:
        commits.stage(work, game, lobby.vacate(table, first_to_go, "removed", now))
    elif computers_at is not None and computers_at <= now:
        commits.stage(work, game, lobby.fill(table, _computers_for(store, table), now))
    else:
        due = min(filter(None, [kept_until[first_to_go], computers_at]))
        task = Task("quick_match", table.id, due=due)
        work.tasks.schedule(task, scheduling.share_of(table, "fast"))


def _seat(game: Snapshot, chair: Chair) -> int:
    return [each.player for each in game.table.chairs].index(chair.player)


def _should_change_table(own: Table, chair: Chair, *, has_other: bool) -> bool:
    """Whether the new wish rules out this table, or the player waits alone and need not."""
    return not quick.welcomes(own, chair) or (has_other and len(own.players) == 1)


def _suits(store: Store, game: Snapshot, newcomer: Chair) -> bool:
    table = game.table
    for seat, chair in enumerate(table.chairs):  # a player may have become a bot while waiting
        if chair.player and chair.player in game.names:
            table = table.with_chair(seat, chair._replace(bot=game.names[chair.player].bot))
    return (
        quick.welcomes(table, newcomer)
        and not store.friends.blocked_either_way(newcomer.player or "", table.players)
        and min(_seats_kept_until(store, game).values()) > game.now
    )


def _seats_kept_until(store: Store, game: Snapshot) -> dict[int, int]:
    """When each seat will be freed, if its player makes no further request."""
    table = game.table
    left = store.presence.seats_kept_for(table.players)
    # A restart of Redis forgets who is present, so a new seat is kept for a while regardless.
    grace_ms = store.settings.absent_seconds * 1000
    return {
        seat: max(game.now + left[chair.player], chair.wish.asked_at + grace_ms)
        for seat, chair in enumerate(table.chairs)
        if chair.player and chair.wish
    }


def _computers_for(store: Store, table: Table) -> list[str]:
    """Usually the level nearest to the players' rating, but sometimes one of the next two.

    A rating stays provisional until the player has met three different opponents.
    """
    players = store.players.load(table.players).values()
    rating = mean([each.rating for each in players] or [1000])
    is_provisional = any(each.is_provisional for each in players)
    spread = _PROVISIONAL_RATING_SPREAD if is_provisional else _RATING_SPREAD
    nearest = sorted(COMPUTER_RATINGS, key=lambda level: abs(COMPUTER_RATINGS[level] - rating))[:3]
    weights = [exp(-abs(COMPUTER_RATINGS[level] - rating) / spread) for level in nearest]
    return Random(table.secrets.dice).choices(nearest, weights, k=len(table.chairs))

"""The one path by which a game changes, whether a person, a computer or the clock is behind it."""

from collections.abc import Callable

from app.bots.levels import SEARCHING_LEVELS
from app.domain.refusal import Refusal
from app.domain.schedule import Chore, next_chore
from app.domain.table import Change, Table
from app.service.palace import Palace, retrying
from app.store import games, gate, inbox, keys
from app.store.games import Snapshot
from app.store.transaction import Conflict, Transaction
from app.store.work import LEASE_MS, SLOW, TURNS, URGENT, Errand

Decision = Callable[[Table, int], Change]


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game, or it is private and not yours.")


def update(palace: Palace, snapshot: Snapshot, decide: Decision) -> Snapshot:
    """Apply a decision. If the game has changed meanwhile, decide again on what it is now."""
    since = snapshot.version - len(snapshot.events)

    def attempt() -> Snapshot:
        nonlocal snapshot
        try:
            return commit(palace, snapshot, decide(snapshot.table, snapshot.now))
        except Conflict:
            snapshot = load(palace, snapshot.table.id, since)
            raise

    return retrying(attempt)


def load(palace: Palace, game_id: str, since: int | None = None) -> Snapshot:
    snapshot = games.load(palace.db, game_id, since)
    if snapshot is None:
        raise no_such_game()
    return snapshot


def commit(
    palace: Palace,
    snapshot: Snapshot,
    change: Change,
    transaction: Transaction | None = None,
    *,
    own_lane: str | None = None,
) -> Snapshot:
    """Store the change with all that follows from it, or raise `Conflict`.

    A worker that will do the next chore itself, if it is in `own_lane`, needs no job for it.
    """
    if not change.events:
        # A repeated request is acknowledged too, so what it repeats must be on the replicas.
        if transaction or palace.settings.redis_wait_replicas:
            (transaction or Transaction(palace.db)).commit()
        return snapshot
    transaction = transaction or Transaction(palace.db)
    before = snapshot.table if snapshot.version else None
    after = snapshot.after(change)
    games.save(transaction, before, change)
    _tell_players(transaction, change)
    _vet_newcomers(transaction, change)
    plan(palace, transaction, after, own_lane)
    transaction.commit()
    return after


def chore_of(palace: Palace, snapshot: Snapshot) -> tuple[Chore, str]:
    """The game's next chore, and the queue that it belongs in."""
    chore = next_chore(snapshot.table, palace.settings.lifetimes, recorded=snapshot.recorded)
    if chore.kind == "computer":
        searches = snapshot.table.chairs[chore.seat].computer in SEARCHING_LEVELS
        return chore, SLOW if searches else TURNS
    return chore, SLOW if chore.kind == "expiry" else URGENT


def plan(
    palace: Palace, transaction: Transaction, snapshot: Snapshot, own_lane: str | None = None
) -> None:
    """Set the game's due time. Work that is due now gets a job, and the due time is its net."""
    chore, lane = chore_of(palace, snapshot)
    errand = Errand(snapshot.table.id, snapshot.version, lane)
    is_due = chore.at <= snapshot.now
    palace.work.schedule(transaction, errand, snapshot.now + LEASE_MS if is_due else chore.at)
    if is_due and lane != own_lane:
        palace.work.enqueue(transaction, errand)


def _vet_newcomers(transaction: Transaction, change: Change) -> None:
    for event in change.events:
        if event["type"] == "joined" and (player := event["player_id"]):
            transaction.require(keys.player(player), gate.revoked())
            limit = transaction.db.settings.limit_open_games
            refusal = Refusal("too_many_games", f"You are in {limit} open games; end one first.")
            transaction.cap(limit, refusal, "ZCARD", keys.open_games(player))


def _tell_players(transaction: Transaction, change: Change) -> None:
    table = change.table

    def tell(seats: list[int], kind: str, **fields: str) -> None:
        for seat in seats:
            if player := table.chairs[seat].player:
                inbox.deliver(transaction, player, kind, game_id=table.id, **fields)

    people_to_act = [seat for seat in table.to_act if table.chairs[seat].is_person]
    everyone = list(range(len(table.chairs)))
    new_turn = table.status == "playing" and change.events[-1]["type"] == "turn"
    for event in change.events:
        match event["type"]:
            case "turn" if new_turn:
                tell(people_to_act, "your_turn")
            case "dealt" if table.status == "setup":
                tell(people_to_act, "your_turn")
            case "reclaimed" if event["seat"] in people_to_act and not new_turn:
                tell([event["seat"]], "your_turn")
            case "taken_over":
                tell([event["seat"]], "taken_over")
            case "left" if event["reason"] == "removed" and event["player_id"]:
                inbox.deliver(transaction, event["player_id"], "removed", game_id=table.id)
            case "ended":
                tell(everyone, "game_over")
            case "rematch":
                asker = table.chairs[event["seat"]].player or ""
                others = [seat for seat in everyone if seat != event["seat"]]
                tell(others, "rematch", player_id=asker, rematch_id=event["game_id"])
            case "invited":
                guest = event["player_id"]
                inviter = dict(table.invitations)[guest]
                fields = {"game_id": table.id, "player_id": inviter, "code": table.code}
                inbox.deliver(transaction, guest, "invited", **fields)

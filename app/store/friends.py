"""Who has added whom. Each tie is listed from both ends."""

from typing import Literal, get_args

from app.domain.refusal import Refusal
from app.store import keys
from app.store.database import Database
from app.store.transaction import Transaction

Relation = Literal["friend", "outgoing", "incoming"]
RELATIONS: tuple[Relation, ...] = get_args(Relation)
MAX_TIES = 1000

_MIRROR = {"friend": "friend", "outgoing": "incoming", "incoming": "outgoing"}


def relation(db: Database, player: str, other: str) -> Relation | None:
    scores = db.ask(*(("ZSCORE", keys.friends(player, each), other) for each in RELATIONS))
    return next((each for each, score in zip(RELATIONS, scores, strict=True) if score), None)


def all_ties(db: Database, player: str) -> list[tuple[str, Relation]]:
    lists = db.ask(*(("ZRANGE", keys.friends(player, each), 0, -1) for each in RELATIONS))
    return [
        (other, each) for each, others in zip(RELATIONS, lists, strict=True) for other in others
    ]


def change(
    transaction: Transaction, player: str, other: str, was: Relation | None, now: Relation | None
) -> None:
    """Move a tie from one relation to another, provided that it is still as it was."""
    for each in RELATIONS:
        transaction.expect("0" if each == was else "", "ZSCORE", keys.friends(player, each), other)
    ends = _ends(player, other, now)
    full = Refusal("limit_reached", f"A player can have {MAX_TIES} friends and as many requests.")
    for key, _ in ends:
        transaction.cap(MAX_TIES, full, "ZCARD", key)
    transaction.relist(_ends(player, other, was), ends)


def _ends(player: str, other: str, tie: Relation | None) -> dict[tuple[str, str], float]:
    if tie is None:
        return {}
    return {(keys.friends(player, tie), other): 0, (keys.friends(other, _MIRROR[tie]), player): 0}

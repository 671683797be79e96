"""Two players are friends once each has added the other."""

from app.domain.refusal import Refusal
from app.service.accounts import find, profile
from app.service.palace import Palace, retrying
from app.service.views import Json
from app.store import friends, gate, inbox, keys, players
from app.store.friends import Relation
from app.store.gate import Caller
from app.store.paging import PageRequest, page
from app.store.transaction import Transaction


def list_friends(palace: Palace, caller: Caller, relation: Relation, request: PageRequest) -> Json:
    ids, cursor = page(palace.db, [keys.friends(caller.id, relation)], request)
    found = players.load(palace.db, ids).values()
    return {"items": [profile(each) | {"status": relation} for each in found], "next": cursor}


def add(palace: Palace, caller: Caller, other_id: str) -> Json:
    if other_id == caller.id:
        raise Refusal("not_another_player", "That is your own id; add someone else's.")

    def attempt() -> Json:
        own, other = find(palace, caller.id), find(palace, other_id)
        was = friends.relation(palace.db, own.id, other.id)
        now: Relation = "friend" if was in ("incoming", "friend") else "outgoing"
        if now != was:
            transaction = Transaction(palace.db)
            friends.change(transaction, own.id, other.id, was, now)
            for player in (own, other):  # so that a deletion cannot miss this tie
                players.save(transaction, player, player)
            news = "friend_request" if now == "outgoing" else "friend_added"
            if gate.may_notify(palace.db, own.id, other.id):
                inbox.deliver(transaction, other.id, news, player_id=own.id)
            transaction.commit()
        return profile(other) | {"status": now}

    return retrying(attempt)


def remove(palace: Palace, caller: Caller, other_id: str) -> None:
    """End a friendship, withdraw a request or decline one."""

    def attempt() -> None:
        if was := friends.relation(palace.db, caller.id, other_id):
            transaction = Transaction(palace.db)
            friends.change(transaction, caller.id, other_id, was, None)
            transaction.commit()

    retrying(attempt)

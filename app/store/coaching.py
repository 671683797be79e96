"""Hints and reviews. They are fields of their game's hash, and so are deleted with it."""

from app.domain.coaching import Hint, Review
from app.domain.table import Table
from app.store.formats import codec
from app.store.redis import keys
from app.store.redis.batch import Batch
from app.store.redis.client import Client


class Coaching:
    def __init__(self, client: Client) -> None:
        self._client = client

    def hint(self, table: Table, seat: int) -> Hint | None:
        """The hint for the move that the seat has to make now, if a worker has found it."""
        text = self._client.execute("HGET", keys.game(table.id), f"hint:{seat}")
        hint = codec.read_hint(text) if text else None
        return hint if hint and hint.seq == table.chairs[seat].seq else None

    def review(self, table: Table, seat: int) -> Review | None:
        """The review as far as it has come, or None if nobody has asked for it."""
        text = self._client.execute("HGET", keys.game(table.id), f"review:{seat}")
        return codec.read_review(text) if text else None


class CoachingWriter:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch

    def save_hint(self, table: Table, seat: int, hint: Hint) -> None:
        self._batch.write("HSET", keys.game(table.id), f"hint:{seat}", codec.write_hint(hint))

    def start_review(self, table: Table, seat: int) -> None:
        """The commit raises `Conflict` if the game is gone, or the review has been started."""
        self._batch.expect("EXISTS", keys.game(table.id), reply=1)
        self._batch.expect("HEXISTS", keys.game(table.id), f"review:{seat}", reply=0)
        self.save_review(table, seat, Review())

    def save_review(self, table: Table, seat: int, review: Review) -> None:
        self._batch.write("HSET", keys.game(table.id), f"review:{seat}", codec.write_review(review))

    def forget_review(self, table: Table, seat: int) -> None:
        self._batch.write("HDEL", keys.game(table.id), f"review:{seat}")

"""Tables, events, players and inbox items as text. It writes format 2, and reads 1 and 2."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from app.domain.coaching import Hint, Review
from app.domain.events import EVENT_TYPES
from app.domain.notices import Notice
from app.domain.player import PastGame, Player
from app.domain.site import Site
from app.domain.table import Stamped, Table
from app.store.errors import Outage, Unreadable
from app.store.formats import format1, records
from app.store.formats.dictionary import DICTIONARY

FORMAT = "2"

T = TypeVar("T")


def require_known(stored_format: str) -> None:
    if stored_format not in ("1", FORMAT):
        is_newer = stored_format.isdecimal()
        raise Unreadable(Outage.STORED_BY_NEWER_RELEASE if is_newer else Outage.RECORD_DAMAGED)


def write_table(table: Table) -> bytes:
    """An ended one is kept for days and seldom read, so it is compressed."""
    text = records.dumps(table)
    return _compress(text) if table.has_ended else text


def read_table(text: str) -> Table:
    return _read(_table, text if text.startswith(("{", "[")) else _decompress(text))


def may_have_ended(text: str) -> bool:
    """Whether a stored table may have, without decoding it."""
    return not text.startswith("{")


def pack_events(texts: Iterable[str]) -> bytes:
    return _compress("\n".join(texts).encode())


def unpack_events(packed: str) -> list[bytes]:
    return _decompress(packed).splitlines() if packed else []


def write_event(stamped: Stamped) -> bytes:
    event, at = stamped
    return records.dumps({"type": event.type, **records.fields_of(event), "at": at})


def read_events(texts: Iterable[str | bytes]) -> tuple[Stamped, ...]:
    """A game that began in format 1 has events of both formats."""
    return tuple([_read(_event, text) for text in texts])


def write_player(player: Player) -> bytes:
    return records.dumps(player)


def read_player(text: str, stored_format: str) -> Player:
    require_known(stored_format)
    player = _read(lambda fields: records.build(Player, fields), text)
    if stored_format == "1" and player.bot and (player.xp or player.rated_games):
        return player._replace(scored_as_bot=True)
    return player


def write_past_game(game: PastGame) -> bytes:
    return records.dumps(game)


def read_past_game(text: str) -> PastGame:
    return _read(lambda fields: records.build(PastGame, fields), text)


def write_hint(hint: Hint) -> bytes:
    return records.dumps(hint)


def read_hint(text: str) -> Hint:
    return _read(lambda fields: records.build(Hint, fields), text)


def write_review(review: Review) -> bytes:
    return _compress(records.dumps(review))


def read_review(text: str) -> Review:
    return _read(lambda fields: records.build(Review, fields), _decompress(text))


def write_site(site: Site) -> bytes:
    return records.dumps(site)


def read_site(text: str) -> Site:
    return _read(lambda fields: records.build(Site, fields), text)


def write_notice(notice: Notice) -> bytes:
    # An inbox has no format number, so a server of format 1 would crash on an object during an
    # upgrade. An item that it knows therefore keeps its old form, which is also shorter.
    fields = records.fields_of(notice)
    if " ".join(fields) == format1.NOTICES.get(notice.type):
        return orjson.dumps([notice.type, *fields.values()])
    return records.dumps({"type": notice.type, **fields})


def read_notice(text: str) -> dict[str, Any]:
    """As JSON, so that an item of a later type is passed on."""
    return _read(lambda stored: format1.notice(stored) if type(stored) is list else stored, text)


def _compress(text: bytes) -> bytes:
    compressor = zlib.compressobj(level=9, zdict=DICTIONARY)
    return compressor.compress(text) + compressor.flush()


def _decompress(value: str) -> bytes:
    decompressor = zlib.decompressobj(zdict=DICTIONARY)
    with suppress(zlib.error):
        text = decompressor.decompress(value.encode(errors="surrogateescape"))
        if decompressor.eof:
            return text
    raise Unreadable(Outage.RECORD_DAMAGED)


def _table(stored: Any) -> Table:
    return records.build(Table, format1.table(stored) if type(stored) is list else stored)


def _event(stored: Any) -> Stamped:
    fields = format1.event(stored) if type(stored) is list else stored
    if (kind := EVENT_TYPES.get(fields.pop("type"))) is None:
        raise records.UnknownName
    at = fields.pop("at", None)
    return Stamped(records.build(kind, fields), at)


def _read(build: Callable[[Any], T], text: str | bytes) -> T:
    try:
        return build(orjson.loads(text))
    except records.UnknownName:
        # Playing on without the field would break the table's rules, and then lose the field.
        raise Unreadable(Outage.STORED_BY_NEWER_RELEASE) from None
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise Unreadable(Outage.RECORD_DAMAGED) from error

"""Named tuples and dataclasses as JSON objects: fields by name, with defaults left out.

So a new field needs no new format, and a record that does not use it looks as it did before.
In return, the default of a released field must never change.
"""

import dataclasses
from collections.abc import Callable
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import orjson

T = TypeVar("T")
_Reader = Callable[[Any], Any]


class UnknownName(Exception):
    """A stored field or type that this release does not have."""


def dumps(value: object) -> bytes:
    return orjson.dumps(value, default=fields_of, option=orjson.OPT_PASSTHROUGH_DATACLASS)


def fields_of(record: Any) -> dict[str, Any]:
    defaults = defaults_of(record.__class__)
    values = record if isinstance(record, tuple) else vars(record).values()
    return {
        name: value
        for (name, default), value in zip(defaults.items(), values, strict=True)
        if value != default
    }


def build(kind: Callable[..., T], fields: dict[str, Any]) -> T:
    """Make a record from its stored fields. This changes the dict that it is given."""
    for name, read in _field_readers(kind):
        if (value := fields.get(name)) is not None:
            fields[name] = read(value)
    try:
        return kind(**fields)
    except TypeError:
        if fields.keys() - defaults_of(kind).keys():
            raise UnknownName from None
        raise


@cache
def defaults_of(kind: Any) -> dict[str, Any]:
    """Every field in order, with `dataclasses.MISSING` if it has no default."""
    if dataclasses.is_dataclass(kind):
        return {field.name: field.default for field in dataclasses.fields(kind)}
    return {name: kind._field_defaults.get(name, dataclasses.MISSING) for name in kind._fields}


@cache
def _field_readers(kind: Any) -> list[tuple[str, _Reader]]:
    hints = get_type_hints(kind)
    return [(name, read) for name in defaults_of(kind) if (read := _reader(hints[name]))]


def _reader(hint: Any) -> _Reader | None:
    """The function that turns JSON into this type, or None if no conversion is needed."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return next(filter(None, map(_reader, arguments)), None)
    if origin is tuple:
        read = _reader(arguments[0])
        return (lambda items: tuple(map(read, items))) if read else tuple
    if dataclasses.is_dataclass(hint) or hasattr(hint, "_fields"):
        return lambda fields: build(hint, fields)
    return None

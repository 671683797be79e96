"""Who can take a seat in the arena: a level, a rival, or a user's own function."""

import os
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from typing import Any

from app.arena.rivals import RIVALS
from app.bots import levels
from app.domain.player import Named
from app.domain.rules.cards import read_card
from app.domain.rules.errors import Refusal
from app.domain.rules.events import Event
from app.domain.rules.legal import check
from app.domain.rules.moves import Move
from app.domain.rules.sight import observe
from app.domain.table import LEVELS, Stamped, Table
from app.service.views import Json, view

BUILT_IN = (*LEVELS, *RIVALS)

_MOVE_FIELDS: dict[str, dict[str, type]] = {
    "play": {"cards": list},
    "swap": {"hand": str, "face_up": str},
    "stack": {"hand": str, "face_up": str},
    "flip": {"position": int},
    "ready": {},
    "chance": {},
    "pickup": {},
}


class PlayerError(Exception):
    """A player cannot be loaded or cannot go on. The message is for its author."""


class _NotAMove(Exception):
    pass


class Computer:
    """A built-in player in one seat of one game."""

    def __init__(self, name: str, seat: int) -> None:
        self.name = name
        self.seat = seat
        self.history: list[Event] = []

    def watch(self, events: Sequence[Event]) -> None:
        if self.name in levels.SEARCHING_LEVELS:
            self.history += [event.seen_by(self.seat) for event in events]

    def move(self, table: Table) -> Move:
        assert table.game is not None
        sight = observe(table.game, self.seat)
        dice = levels.dice_for(table.secrets.dice, self.seat, table.chairs[self.seat].seq)
        if self.name in RIVALS:
            return RIVALS[self.name](sight, dice)
        return levels.choose(self.name, sight, self.history, dice)


class Guest:
    """A user's function in one seat of one game. It sits as a person does, and sees the same."""

    def __init__(self, name: str, seat: int) -> None:
        self.name = name
        self.seat = seat
        self.news: list[Event] = []

    def watch(self, events: Sequence[Event]) -> None:
        self.news += events

    def move(self, table: Table) -> Move:
        assert table.game is not None
        shown = view(table, self.seat, _names(table), [Stamped(each, None) for each in self.news])
        self.news = []
        try:
            with redirect_stdout(sys.stderr):  # its prints must not spoil the JSON
                answer = _load(self.name)(shown)
        except (Exception, SystemExit) as error:
            raise PlayerError(f"{self.name} raised {_describe(error)}") from error
        try:
            move = _read_move(answer)
            check(observe(table.game, self.seat), move)
        except (Refusal, _NotAMove) as error:
            raise PlayerError(f"{self.name} returned {answer!r}: {error}") from error
        return move


def take_seat(name: str, seat: int) -> Computer | Guest:
    return Computer(name, seat) if name in BUILT_IN else Guest(name, seat)


def prepare(name: str) -> None:
    """Load a player, so that a wrong name fails at once and loading is not timed as thinking."""
    if name in levels.SEARCHING_LEVELS:
        levels.warm_up()
    elif name not in BUILT_IN:
        _load(name)


@cache
def _load(name: str) -> Callable[[Json], Any]:
    module_name, _, function_name = name.partition(":")
    if not module_name or not function_name:
        raise PlayerError(
            f"No player is called {name}: use {', '.join(BUILT_IN)} or module:function."
        )
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        with redirect_stdout(sys.stderr):
            module = import_module(module_name)
    except (Exception, SystemExit) as error:
        raise PlayerError(f"Cannot import {module_name}: {_describe(error)}") from error
    function: Callable[[Json], Any] | None = getattr(module, function_name, None)
    if not callable(function):
        raise PlayerError(f"{module_name} has no function called {function_name}.")
    return function


def _names(table: Table) -> dict[str, Named]:
    return {player: Named(player, bot=True) for player in table.players}


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    in_a_file = not frame.filename.startswith("<") and frame.filename != __file__
    place = f" ({os.path.basename(frame.filename)}, line {frame.lineno})" if in_a_file else ""
    return f"{type(error).__name__}: {error}{place}"


def _read_move(answer: object) -> Move:
    if not isinstance(answer, dict) or str(answer.get("type")) not in _MOVE_FIELDS:
        kinds = ", ".join(_MOVE_FIELDS)
        raise _NotAMove(f'A move is a dict whose "type" is one of {kinds}.')
    fields = _MOVE_FIELDS[answer["type"]]
    if answer["type"] == "pickup" and answer.get("face_up"):
        fields = {"face_up": str}
    for field, kind in fields.items():
        if type(answer.get(field)) is not kind:
            raise _NotAMove(f'This move needs "{field}" ({kind.__name__}).')
    move = Move.from_dict({field: answer[field] for field in ("type", *fields)})
    return move._replace(
        cards=tuple(map(_card, move.cards)), hand=_card(move.hand), face_up=_card(move.face_up)
    )


def _card(typed: object) -> str:
    return read_card(str(typed)) or str(typed)

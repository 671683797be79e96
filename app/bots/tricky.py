"""`tricky` uses the network of `hard`, but does not search and remembers only a few cards."""

from collections.abc import Sequence
from random import Random

import numpy as np

from app.bots import medium
from app.bots.kernel.bags import pack
from app.bots.kernel.encoding import encode_move, encode_sight, seats_in_play
from app.bots.kernel.network import trained_network
from app.bots.kernel.playouts import CANDIDATE, evaluate_moves
from app.bots.kernel.styles import SHARP, WORKSPACE
from app.bots.memory import SeatMemory, recall
from app.domain.rules.advice import advice_first
from app.domain.rules.events import Event, PickedUp
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight

_CARDS_REMEMBERED = 2  # the last cards that each seat picked up


def choose(sight: Sight, history: Sequence[Event], dice: Random) -> Move:
    if sight.phase == "setup":
        return medium.choose(sight, dice)
    # Unlike `hard`, it never picks up the pile while it can play.
    plays = [move for move in advice_first(sight) if move.type == "play"]
    if len(plays) < 2:
        return medium.choose(sight, dice)
    if random_play := medium.break_loop(sight, dice):
        return random_play
    candidates = np.zeros(len(plays), CANDIDATE)
    candidates["game"] = _as_remembered(sight, history)
    candidates["move"] = [encode_move(sight, move) for move in plays]
    evaluate_moves(candidates, trained_network(), np.zeros(1, WORKSPACE)[0])
    return plays[int(np.argmax(candidates["worth"]))]


def _as_remembered(sight: Sight, history: Sequence[Event]) -> np.void:
    memory = [
        _last_picked_up(each, seat, history)
        for seat, each in enumerate(recall(history, sight.rules))
    ]
    game: np.void = encode_sight(sight, memory)
    # Treat every opponent as strong, so that it does not exploit the habits of a weak one.
    game["style"] = SHARP
    # The network sees only how many hand cards are unknown, so any cards can fill their place.
    for index, seat in enumerate(seats_in_play(sight)[1:], 1):
        forgotten = sight.seats[seat].hand_count - len(memory[seat].shown)
        game["hand"][index] += pack(sight.rules.deck[:forgotten])
    return game


def _last_picked_up(memory: SeatMemory, seat: int, history: Sequence[Event]) -> SeatMemory:
    taken = [c for e in history if isinstance(e, PickedUp) and e.seat == seat for c in e.cards]
    return SeatMemory(set(), memory.shown.intersection(taken[-_CARDS_REMEMBERED:]))

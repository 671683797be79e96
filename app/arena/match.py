"""Plays seeded games on real tables, in several processes."""

import random
import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context
from random import Random
from time import thread_time
from typing import NamedTuple

from app.arena.players import BUILT_IN, Guest, PlayerError, prepare, take_seat
from app.domain import turns
from app.domain.events import Mover
from app.domain.rules.cards import DECK
from app.domain.rules.legal import legal_moves
from app.domain.rules.options import Rules
from app.domain.rules.sight import observe
from app.domain.table import Chair, Change, Secrets, Table, Terms

_GAMES_IN_A_BATCH = 4


class Match(NamedTuple):
    players: tuple[str, ...]
    preset: str
    rules: Rules
    games: int
    seed: int


class Outcome(NamedTuple):
    """Players are numbered as in the line-up, wherever they sat."""

    order: tuple[int, ...]  # first out first; empty if the game was interrupted
    moves: int
    thinking: tuple[list[float], ...]  # each player's CPU seconds for each real choice


def play_match(match: Match, jobs: int) -> Iterator[Outcome]:
    """The outcomes in the order of the games. The number of processes does not change them."""
    for name in match.players:
        prepare(name)  # before any process starts, so that the kernel is compiled only once
    numbers = range(match.games)
    if jobs == 1:
        yield from (play_game(match, number) for number in numbers)
        return
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_process, (match,))
    try:
        yield from pool.map(partial(play_game, match), numbers, chunksize=_GAMES_IN_A_BATCH)
    except BrokenProcessPool as error:
        raise PlayerError("A process died during a game. Try --jobs 1 to see why.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(match: Match, number: int) -> Outcome:
    """The line-up moves on one seat with each game."""
    count = len(match.players)
    sitting = [(seat + number) % count for seat in range(count)]
    players = [take_seat(match.players[player], seat) for seat, player in enumerate(sitting)]
    thinking: tuple[list[float], ...] = tuple([] for _ in players)
    table, events = _deal(match, number, [player.name for player in players])
    random.seed(f"guest:{match.seed}:{number}")  # so that a user's player repeats too
    while table.game and not table.has_ended:
        for player in players:
            player.watch(events)
        seat = table.to_act[0]
        moves = legal_moves(observe(table.game, seat))
        began = thread_time()
        try:
            move = players[seat].move(table)
        except PlayerError as error:
            raise PlayerError(f"Game {number + 1}, seat {seat}: {error}") from error
        if len(moves) > 1 and moves[0].type != "flip":
            thinking[sitting[seat]].append(thread_time() - began)
        by: Mover = "person" if isinstance(players[seat], Guest) else "computer"
        table, events = turns.make_move(table, seat, move, by, now=0)
    assert table.game is not None
    order = table.game.order if table.result else ()
    return Outcome(tuple(sitting[seat] for seat in order), table.game.moves_played, thinking)


def _deal(match: Match, number: int, names: list[str]) -> Change:
    deck = Random(f"deck:{match.seed}:{number}").sample(DECK, len(DECK))
    chairs = tuple(
        Chair(computer=name) if name in BUILT_IN else Chair(f"seat-{seat}")
        for seat, name in enumerate(names)
    )
    terms = Terms(match.preset, match.rules, practice=True, turn_seconds=None)
    secrets = Secrets(tuple(deck), salt="arena", dice=f"{match.seed}:{number}")
    return turns.deal_cards(Table(f"arena-{number + 1}", "ARENA", terms, secrets, chairs, 0, 0), 0)


def _start_process(match: Match) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C and winds us down
    for name in match.players:
        prepare(name)

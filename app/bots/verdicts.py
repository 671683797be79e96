"""How good a move was, judged from what its seat could see."""

from collections.abc import Sequence
from random import Random

from app.bots import hard, search
from app.bots.kernel.encoding import encode_belief, encode_layout, encode_move, encode_sight
from app.bots.kernel.jit import Struct
from app.bots.kernel.playouts import START
from app.bots.kernel.styles import SHARP
from app.bots.layouts import layouts
from app.bots.memory import recall
from app.domain.rules.advice import advice_first
from app.domain.rules.events import Event
from app.domain.rules.moves import READY, Move
from app.domain.rules.sight import Sight

_TO_THE_END = 150  # turns; the network judges a playout that is still going round
_STEPS_FOR_THE_CHANCE = 45_000
_STEPS_FOR_THE_LOSS = 20_000


def is_a_choice(sight: Sight) -> bool:
    moves = advice_first(sight)
    return len(moves) > 1 and moves[0].type != "flip"


def weigh(
    sight: Sight, history: Sequence[Event], made: Move, dice: Random
) -> tuple[Move, float, float]:
    """The best move, the chance of being first out after it, and how much of that `made` lost."""
    memory = recall(history, sight.rules)
    game, belief = encode_sight(sight, memory), encode_belief(sight, memory)
    all_hard = belief.copy()
    all_hard["style_odds"], all_hard["full_strength"] = 0, True
    all_hard["style_odds"][:, SHARP] = 1
    turns = hard.turns_ahead(sight, game)
    moves, options, open_after = _options(sight, game, made)
    # The move to beat is found as a hint is, so that a review does not scold those who took them.
    best = search.best(options, belief, hard.STEPS[1], turns, dice)
    gap = 0.0
    if best not in open_after:
        second = open_after[
            search.best([options[each] for each in open_after], belief, hard.STEPS[1], turns, dice)
        ]
        # On new deals, since the best one owes some of its lead to the luck of the old.
        pair = search.candidates_for([options[best], options[second]])
        first, other = search.win_chances(pair, all_hard, _STEPS_FOR_THE_LOSS, turns, dice)
        gap = float(first - other)
        best = best if gap > 0 else second
    # Short playouts tell moves apart with little noise, but only whole ones give a true chance.
    alone = search.candidates_for([options[best]])
    won = float(search.win_chances(alone, all_hard, _STEPS_FOR_THE_CHANCE, _TO_THE_END, dice)[0])
    seats = int(game["seat_count"])
    shrinkage = _shrinkage(_STEPS_FOR_THE_CHANCE / int(alone[0]["deals"]), sight.stock_count, seats)
    chance, loss = won + shrinkage * (1 / seats - won), (1 - shrinkage) * max(0.0, gap)
    return (moves[best] if loss else made), round(max(chance, loss), 3), round(loss, 3)


def _shrinkage(steps_per_playout: float, stock_count: int, seats: int) -> float:
    """How far to move a chance towards an even share. The numbers are fitted to `hard`'s games.

    Real games stray from the playouts' line. That tells most when the line is long, and when no
    stock is left to vary it.
    """
    most = 0.4 if seats == 2 else 0.6
    length = max(0.0, steps_per_playout - 10)  # a line of a move or two is certain
    return most * length / (length + 40) / (1 + stock_count / 5)


def _options(
    sight: Sight, game: Struct, made: Move
) -> tuple[list[Move], list[search.Option], list[int]]:
    """The moves with their options, and the numbers of those that are still open after `made`."""
    if sight.phase != "setup":
        moves = advice_first(sight)
        codes = [encode_move(sight, move) for move in moves]
        return moves, [(game, code) for code in codes], [codes.index(encode_move(sight, made))]
    goals = layouts(sight)
    # A swap can be taken back, and a stack cannot.
    stacked = made.hand[:1] * 2
    is_open = {
        "ready": [goal.first_move == READY for goal in goals],
        "swap": [True] * len(goals),
        "stack": [any(stacked in ranks for ranks in goal.ranks) for goal in goals],
    }[made.type]
    options = [(encode_layout(game, goal), START) for goal in goals]
    return (
        [goal.first_move for goal in goals],
        options,
        [n for n, each in enumerate(is_open) if each],
    )

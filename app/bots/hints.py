"""Picks the explanation for a hint: a reason that is true here and that a beginner can use."""

from collections.abc import Sequence
from typing import Any

from app.bots.memory import recall
from app.domain.rules.advice import WORST_TO_BEST, advice_first
from app.domain.rules.cards import HEIGHT, Cards, Rank, rank_of
from app.domain.rules.effects import burns, demand_of, effects, fits
from app.domain.rules.events import Event
from app.domain.rules.moves import Move
from app.domain.rules.sight import Sight

Explanation = tuple[str, dict[str, Any]]
"""One of `HINT_REASONS`, and the values for its sentence."""


def explain(sight: Sight, history: Sequence[Event], move: Move) -> Explanation:
    moves = advice_first(sight)
    ranks = [rank_of(each.cards[0]) for each in moves if each.type == "play"]
    match move.type:
        case "ready":
            return "keep_layout" if len(moves) > 1 else "only_move", {}
        case "swap":
            hand, face_up = rank_of(move.hand), rank_of(move.face_up)
            is_pair = [rank_of(card) for card in sight.hand].count(hand) > 1
            if is_pair and sight.rules.stack and sight.stock_count:
                return "prepare_stack", {"hand": hand}
            is_better = WORST_TO_BEST.index(hand) > WORST_TO_BEST.index(face_up)
            return "better_face_up" if is_better else "better_in_hand", {
                "hand": hand,
                "face_up": face_up,
            }
        case "stack":
            return "stack", {}
        case "flip":
            return "blind" if len(moves) > 1 else "only_move", {}
        case "chance":
            return "try_stock" if ranks else "nothing_fits_chance", {}
        case "pickup":
            return ("take_pile", {"count": len(sight.pile)}) if ranks else ("nothing_fits", {})
    return _effect_of_play(sight, history, move.cards) or _choice_of_play(sight, move, ranks)


def _effect_of_play(sight: Sight, history: Sequence[Event], cards: Cards) -> Explanation | None:
    """Explain a play by what it achieves, such as a burn. None if it achieves nothing special."""
    rank, pile, rules = rank_of(cards[0]), sight.pile + cards, sight.rules
    effect = effects(rules)[rank]
    if len(cards) == len(sum(sight.own.face_up, sight.hand)) and not sight.own.face_down:
        return None if sight.stock_count else ("go_out", {})
    if burns(pile, rules):
        return ("burn", {"count": len(pile)}) if effect.burns else ("burn_four", {})
    if effect.moves_again:
        return "move_again", {}
    if effect.skips or effect.reverses or effect.transparent:
        return None
    count = len(sight.seats)
    around = (((sight.seat or 0) + step * sight.direction) % count for step in range(1, count))
    rival = next(seat for seat in around if sight.seats[seat].place is None)
    theirs, shown = sight.seats[rival], recall(history, rules)[rival].shown
    known = shown if theirs.hand_count else set(sum(theirs.face_up, ()))
    if not known or any(fits(rank_of(card), demand_of(pile, rules), rules) for card in known):
        return None
    return "unbeatable" if len(shown) == theirs.hand_count else "may_not_beat", {"rank": rank}


def _choice_of_play(sight: Sight, move: Move, ranks: list[Rank]) -> Explanation:
    """Explain a play by the cards that it keeps. `ranks` are those of the legal plays."""
    rank, effect_of = rank_of(move.cards[0]), effects(sight.rules)
    ordinary = [each for each in ranks if not effect_of[each].always_fits]
    special = [each for each in ranks if effect_of[each].always_fits]
    if rank in special:
        return (
            ("spend_special", {"rank": rank, "kept": ordinary[0]})
            if ordinary
            else ("only_special", {"rank": rank})
        )
    if HEIGHT[rank] > HEIGHT[ordinary[0]]:
        return "keep_lower", {"rank": rank, "kept": ordinary[0]}
    if move != advice_first(sight)[0] and len(move.cards) < len(advice_first(sight)[0].cards):
        return "keep_some", {}
    if special:
        return "keep_special", {"rank": rank, "kept": special[-1]}
    return "lowest", {"rank": rank}

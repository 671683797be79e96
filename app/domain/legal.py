"""Which moves a seat may make, and why not the others.

Both work from the seat's sight alone, so neither can tell anything about a hidden card.
"""

from itertools import combinations, groupby

from app.domain.cards import Card, Cards, Rank, in_order, rank_of
from app.domain.effects import demand_of, fits
from app.domain.moves import CHANCE, PICKUP, READY, Move
from app.domain.refusal import Invalid, Refusal
from app.domain.rules import MAX_SETUP_MOVES
from app.domain.sight import Sight


def may_move(sight: Sight) -> bool:
    if sight.seat is None:
        return False
    return not sight.own.ready if sight.phase == "setup" else sight.turn == sight.seat


def legal_moves(sight: Sight) -> list[Move]:
    """Every move, with plays from the hand listed once for each rank and number of cards."""
    if not may_move(sight):
        return []
    if sight.phase == "setup":
        return [READY, *_setup_moves(sight)]
    if _is_blind(sight):
        return [Move("flip", position=position) for position in sight.own.face_down]
    plays = _plays(sight)
    moves = list(plays)
    if not plays and sight.rules.chance and sight.stock_count:
        moves.append(CHANCE)
    if sight.pile and (not plays or sight.rules.voluntary_pickup):
        moves.append(PICKUP)
    return moves


def _is_blind(sight: Sight) -> bool:
    return not sight.hand and not any(sight.own.face_up)


def _setup_moves(sight: Sight) -> list[Move]:
    if sight.own.setup_moves >= MAX_SETUP_MOVES:
        return []
    moves = []
    for card in sight.hand:
        for position in sight.own.face_up:
            if sight.rules.swap and len(position) == 1:
                moves.append(Move("swap", hand=card, face_up=position[0]))
            if sight.rules.stack and sight.stock_count and rank_of(card) == rank_of(position[0]):
                moves.append(Move("stack", hand=card, face_up=position[0]))
    return moves


def _plays(sight: Sight) -> list[Move]:
    """Lowest rank first, and within a rank the most cards first."""
    demand = demand_of(sight.pile, sight.rules)
    cards = sight.hand or in_order(card for position in sight.own.face_up for card in position)
    return [
        Move("play", choice)
        for rank, same in groupby(cards, rank_of)
        if fits(rank, demand, sight.rules)
        for choice in (_from_hand(tuple(same)) if sight.hand else _from_table(sight, rank))
    ]


def _from_hand(cards: Cards) -> list[Cards]:
    return [cards[:count] for count in range(len(cards), 0, -1)]


def _from_table(sight: Sight, rank: Rank) -> list[Cards]:
    positions = [each for each in sight.own.face_up if each and rank_of(each[0]) == rank]
    return [
        sum(chosen, ())
        for count in range(len(positions), 0, -1)
        for chosen in combinations(positions, count)
    ]


def check(sight: Sight, move: Move) -> None:
    """Raise the refusal that explains why this move cannot be made, if it cannot."""
    if sight.phase not in ("setup", "playing"):
        raise Refusal("game_over", "The game is over.")
    if not may_move(sight):
        waiting = sight.phase == "setup"
        detail = "You are ready; wait for the others." if waiting else "It is not your turn."
        raise Refusal("not_your_turn", detail)
    if move.type in ("swap", "stack", "ready"):
        _require(sight.phase == "setup", "Set-up is over.")
        if move.type != "ready":
            _check_exchange(sight, move)
        return
    _require(sight.phase == "playing", "Play starts when all are ready: send a ready move.")
    if move.type == "play":
        _check_play(sight, move.cards)
    elif move not in legal_moves(sight):
        raise Refusal("move_not_allowed", _why_not(sight, move))


def _require(allowed: object, detail: str) -> None:
    if not allowed:
        raise Refusal("move_not_allowed", detail)


def _require_held(card: Card, cards: Cards, where: str) -> None:
    if card not in cards:
        raise Refusal("card_not_held", f"{card} is not {where}.")


def _check_exchange(sight: Sight, move: Move) -> None:
    _require(getattr(sight.rules, move.type), f"This table plays without {move.type} moves.")
    _require(
        sight.own.setup_moves < MAX_SETUP_MOVES,
        f"After {MAX_SETUP_MOVES} set-up moves, ready is the only move left.",
    )
    _require_held(move.hand, sight.hand, "in your hand")
    _require_held(move.face_up, sum(sight.own.face_up, ()), "among your face-up cards")
    if move.type == "swap":
        _require((move.face_up,) in sight.own.face_up, "A stack cannot be swapped or split.")
        return
    if rank_of(move.hand) != rank_of(move.face_up):
        raise Refusal("mixed_ranks", "A card can only be stacked on one of its own rank.")
    _require(sight.stock_count, "Stacking needs a card in the stock to draw.")


def _check_play(sight: Sight, cards: Cards) -> None:
    chosen = set(cards)
    if not cards or len(chosen) < len(cards):
        raise Invalid({"cards": ["Name one or more cards, each of them once."]})
    in_view = sum(sight.own.face_up, sight.hand)
    for card in cards:
        _require_held(card, in_view, "in your hand or among your face-up cards")
    if sight.hand:
        _require(chosen <= set(sight.hand), "Face-up cards wait until your hand is empty.")
    if len({rank_of(card) for card in cards}) > 1:
        raise Refusal("mixed_ranks", "All the cards of one play must have the same rank.")
    for position in sight.own.face_up:
        whole = chosen.isdisjoint(position) or chosen.issuperset(position)
        _require(whole, "A stack is played whole: name all its cards.")
    demand = demand_of(sight.pile, sight.rules)
    if not fits(rank_of(cards[0]), demand, sight.rules):
        bound = demand.must_be.replace("_", " ")
        raise Refusal("does_not_fit", f"{cards[0]} does not fit: play {bound} {demand.rank}.")


def _why_not(sight: Sight, move: Move) -> str:
    if move.type == "flip":
        if _is_blind(sight):
            return f"You have no face-down card at position {move.position}."
        return "Face-down cards wait until your hand and face-up cards are gone."
    if _is_blind(sight):
        return "With only face-down cards left, you must flip one."
    if move.type == "chance" and not sight.rules.chance:
        return "This table plays without chance moves."
    if move.type == "chance" and not sight.stock_count:
        return "The stock is empty, so there is no chance to take."
    if move.type == "pickup" and not sight.pile:
        return "The pile is empty, so there is nothing to pick up."
    return "You have a card that fits, so you must play."

"""Lists the moves that a seat may make, and explains why any other move is illegal.

Both use only the seat's `Sight`, so neither the list nor an error can reveal a hidden card.
"""

from itertools import combinations, groupby

from .cards import Cards, Rank, in_order, rank_of
from .effects import demand_of, fits
from .errors import Illegal, IllegalMove, InvalidInput, Malformed, Violation
from .game import STARTING_ORDER
from .moves import CHANCE, PICKUP, READY, Move
from .options import MAX_SETUP_MOVES
from .sight import Sight


def may_move(sight: Sight) -> bool:
    if sight.seat is None:
        return False
    return not sight.own.ready if sight.phase == "setup" else sight.turn == sight.seat


def legal_moves(sight: Sight) -> list[Move]:
    """Every legal move. Plays from the hand that differ only in suits are listed once."""
    if not may_move(sight):
        return []
    if sight.phase == "setup":
        return [READY, *_setup_moves(sight)]
    if _must_flip(sight):
        return [Move("flip", position=position) for position in sight.own.face_down]
    plays = _plays(sight)
    moves = list(plays)
    if (not plays or sight.rules.chance_anytime) and sight.rules.chance and sight.stock_count:
        moves.append(CHANCE)
    if sight.pile and (not plays or sight.rules.voluntary_pickup):
        moves += _pickups(sight)
    return moves


def as_recorded(sight: Sight, move: Move) -> Move:
    """The move in the form in which it is stored.

    Only a pick-up under `pickup_takes_face_up` changes: it names the first card of the face-up
    position that it takes. If the player named no position, the lowest is taken.
    """
    if move.type != "pickup" or not _takes_face_up(sight):
        return move
    named = [each for each in sight.own.face_up if move.face_up in each]
    if named:
        return move._replace(face_up=named[0][0])
    return move if move.face_up else _pickups(sight)[0]


def _takes_face_up(sight: Sight) -> bool:
    return sight.rules.pickup_takes_face_up and not sight.hand and any(sight.own.face_up)


def _pickups(sight: Sight) -> list[Move]:
    """The possible pick-ups. If they take a face-up position along, the lowest comes first."""
    if not _takes_face_up(sight):
        return [PICKUP]
    firsts = [position[0] for position in sight.own.face_up if position]
    firsts.sort(key=lambda card: STARTING_ORDER.index(rank_of(card)))
    return [Move("pickup", face_up=card) for card in firsts]


def _must_flip(sight: Sight) -> bool:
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
    """The legal plays: lowest rank first, and within a rank the most cards first."""
    demand = demand_of(sight.pile, sight.rules)
    cards = sight.hand or in_order(card for position in sight.own.face_up for card in position)
    return [
        Move("play", choice)
        for rank, same in groupby(cards, rank_of)
        if fits(rank, demand, sight.rules)
        for choice in (_from_hand(sight, tuple(same)) if sight.hand else _from_table(sight, rank))
    ]


def _from_hand(sight: Sight, cards: Cards) -> list[Cards]:
    plays = [cards[:count] for count in range(len(cards), 0, -1)]
    if _may_add_face_up(sight, cards):
        return [cards + more for more in _from_table(sight, rank_of(cards[0]))] + plays
    return plays


def _may_add_face_up(sight: Sight, cards: Cards) -> bool:
    is_allowed = sight.rules.hand_with_face_up and not sight.stock_count
    return is_allowed and set(sight.hand) <= set(cards)


def _from_table(sight: Sight, rank: Rank) -> list[Cards]:
    positions = [each for each in sight.own.face_up if each and rank_of(each[0]) == rank]
    return [
        sum(chosen, ())
        for count in range(len(positions), 0, -1)
        for chosen in combinations(positions, count)
    ]


def check(sight: Sight, move: Move) -> None:
    """Raise the `IllegalMove` that explains why this move cannot be made, if it cannot."""
    _require(sight.phase in ("setup", "playing"), Illegal.GAME_OVER, status=sight.phase)
    in_setup = sight.phase == "setup"
    _require(may_move(sight), Illegal.ALREADY_READY if in_setup else Illegal.NOT_YOUR_TURN)
    if move.type in ("swap", "stack", "ready"):
        _require(in_setup, Illegal.SETUP_IS_OVER)
        if move.type != "ready":
            _check_exchange(sight, move)
        return
    _require(not in_setup, Illegal.STILL_IN_SETUP)
    if move.type == "play":
        _check_play(sight, move.cards)
    elif as_recorded(sight, move) not in legal_moves(sight):
        raise _why_not(sight, move)


def _require(allowed: object, reason: Illegal, **params: object) -> None:
    if not allowed:
        raise IllegalMove(reason, **params)


def _check_exchange(sight: Sight, move: Move) -> None:
    own = sight.own
    _require(getattr(sight.rules, move.type), Illegal.OPTION_IS_OFF, move=move.type)
    _require(own.setup_moves < MAX_SETUP_MOVES, Illegal.SETUP_MOVES_USED, limit=MAX_SETUP_MOVES)
    _require(move.hand in sight.hand, Illegal.NOT_IN_HAND, card=move.hand)
    _require(move.face_up in sum(own.face_up, ()), Illegal.NOT_FACE_UP, card=move.face_up)
    if move.type == "swap":
        _require((move.face_up,) in own.face_up, Illegal.STACK_IS_FIXED)
        return
    _require(rank_of(move.hand) == rank_of(move.face_up), Illegal.MIXED_STACK)
    _require(sight.stock_count, Illegal.STACK_NEEDS_STOCK)


def _check_play(sight: Sight, cards: Cards) -> None:
    chosen = set(cards)
    if not cards:
        raise InvalidInput(Violation("cards", Malformed.NO_CARDS))
    if len(chosen) < len(cards):
        repeated = max(cards, key=cards.count)
        raise InvalidInput(Violation("cards", Malformed.NAMED_TWICE, {"value": repeated}))
    in_view = sum(sight.own.face_up, sight.hand)
    for card in cards:
        _require(card in in_view, Illegal.NOT_HELD, card=card)
    if sight.hand and not _may_add_face_up(sight, cards):
        _require(chosen <= set(sight.hand), Illegal.FACE_UP_MUST_WAIT)
    _require(len({rank_of(card) for card in cards}) == 1, Illegal.MIXED_PLAY)
    for position in sight.own.face_up:
        whole = chosen.isdisjoint(position) or chosen.issuperset(position)
        _require(whole, Illegal.STACK_GOES_WHOLE)
    demand = demand_of(sight.pile, sight.rules)
    if not fits(rank_of(cards[0]), demand, sight.rules):
        reason = Illegal.TOO_HIGH if demand.must_be == "at_most" else Illegal.TOO_LOW
        raise IllegalMove(reason, card=cards[0], rank=demand.rank)


def _why_not(sight: Sight, move: Move) -> IllegalMove:
    if move.type == "flip":
        if _must_flip(sight):
            return IllegalMove(Illegal.POSITION_IS_EMPTY, position=move.position)
        return IllegalMove(Illegal.FACE_DOWN_MUST_WAIT)
    if _must_flip(sight):
        return IllegalMove(Illegal.MUST_FLIP)
    if move.type == "chance" and not sight.rules.chance:
        return IllegalMove(Illegal.OPTION_IS_OFF, move="chance")
    if move.type == "chance" and not sight.stock_count:
        return IllegalMove(Illegal.STOCK_IS_EMPTY)
    if move.type == "pickup" and not sight.pile:
        return IllegalMove(Illegal.PILE_IS_EMPTY)
    if move.face_up and not _takes_face_up(sight):
        return IllegalMove(Illegal.NO_FACE_UP_TO_TAKE)
    if move.face_up and move.face_up not in sum(sight.own.face_up, ()):
        return IllegalMove(Illegal.NOT_FACE_UP, card=move.face_up)
    return IllegalMove(Illegal.MUST_PLAY)

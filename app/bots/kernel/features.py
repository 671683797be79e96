"""Encodes a position, as one seat sees it, as the list of the network's inputs that are on.

Nothing here reads a hidden card, so the network cannot cheat in a playout.
"""

from app.bots.kernel.bags import (
    HIGH_RANKS,
    JOKER,
    NO_RANK,
    TEN,
    bag_of,
    count_of,
    highest,
    lowest,
    one_of_each,
    size,
    without,
)
from app.bots.kernel.game import face_up_of, seat_after, unseen_by
from app.bots.kernel.jit import Struct, compiled
from app.domain.rules.cards import RANKS
from app.domain.rules.options import MAX_SEATS, MAX_SEATS_WITH_ONE_DECK

INPUTS = 1664
MOST_ON = 192  # the most inputs that can be on at once
# The index of the first input of each group that only some tables use.
_HOUSE_RULES_FROM, _TRAPS_FROM, _JOKERS_FROM, _TWO_DECKS_FROM = 1024, 1216, 1472, 1600

_RANKS = len(RANKS)  # a joker has no inputs of its own among the cards; see `_role`
_HIGH_RANKS = len(HIGH_RANKS)
_ROLES = _RANKS + 2


@compiled
def describe(game: Struct, seat: int, inputs: Struct) -> None:
    """Fill `inputs` with the inputs that are on in this position.

    Each feature takes the next block of inputs, so reordering them invalidates the trained weights.
    """
    inputs.count = inputs.next_block = 0
    rival = seat_after(game, seat) if game.turn == seat else game.turn
    unseen = unseen_by(game, seat)
    _describe_seat(game, seat, game.hand[seat], inputs)
    _describe_seat(game, rival, game.shown[rival], inputs)
    _describe_threat(game, seat, rival, unseen, inputs)
    _cards(game, game.pile, inputs)
    _cards(game, unseen, inputs)
    _one_hot(inputs, game.stock_count, 35)
    _one_hot(inputs, 2 * _role(game, game.demand) + (game.turn == seat), 2 * _ROLES)
    _one_hot(inputs, 4 * min(game.run, 3) + min(count_of(game.hand[seat], game.top), 3), 16)
    _one_hot(inputs, game.style[rival], 3)
    _one_hot(inputs, game.chance + 2 * game.voluntary_pickup + 4 * game.four_burns, 8)
    _one_hot(inputs, (game.lowering != 0) + 2 * (game.transparent_rank != NO_RANK), 4)
    if game.seat_count > 2:
        _describe_others(game, seat, rival, inputs)
    inputs.next_block = _HOUSE_RULES_FROM
    _describe_house_rules(game, seat, rival, inputs)
    if game.traps:
        inputs.next_block = _TRAPS_FROM
        _describe_traps(game, game.hand[seat], face_up_of(game, seat), inputs)
        _describe_traps(game, game.shown[rival], face_up_of(game, rival), inputs)
        _describe_second_move(game, seat, inputs)
    if count_of(game.deck, JOKER):
        inputs.next_block = _JOKERS_FROM
        _describe_jokers(game, seat, rival, unseen, inputs)
    if game.two_decks:
        inputs.next_block = _TWO_DECKS_FROM
        _describe_two_decks(game, seat, rival, inputs)


@compiled
def _describe_house_rules(game: Struct, seat: int, rival: int, inputs: Struct) -> None:
    """Add the features of optional rules. A rule that is off sets no input, so it costs no time."""
    burning, again = without(without(game.burning, TEN), JOKER), bag_of(game.again_rank, 15)
    wild = bag_of(game.wild_rank, 15)
    for side in range(2):
        each = rival if side else seat
        known = game.hand[seat] if each == seat else game.shown[rival]
        face_up = face_up_of(game, each)
        _one_hot_if(
            inputs,
            burning != 0,
            3 * min(size(known & burning), 3) + min(size(face_up & burning), 2),
            12,
        )
        _one_hot_if(
            inputs,
            game.again_rank != NO_RANK,
            3 * min(size(known & again), 3) + min(size(face_up & again), 2),
            12,
        )
        _one_hot_if(inputs, game.wild_rank != NO_RANK, size(known + face_up & wild), 5)
        shared = size(one_of_each(known) & one_of_each(face_up))
        _one_hot_if(inputs, game.hand_with_face_up, shared, 4)
        _one_hot_if(inputs, game.pickup_takes_face_up, size(one_of_each(face_up)), 4)
    _one_hot_if(inputs, game.lowering != 0, highest(game.lowering | 1), _RANKS)
    _one_hot_if(inputs, game.wild_rank != NO_RANK, game.wild_rank, _RANKS)
    is_lowered = count_of(game.lowering, game.demand) != 0
    _one_hot_if(inputs, is_lowered, game.demand + _RANKS * game.ten_obeys_lower, 2 * _RANKS)
    _one_hot_if(inputs, game.style[rival] > 2, 0, 1)
    fitting = size(game.hand[seat] & game.fitting[game.demand])
    _one_hot_if(inputs, game.turn == seat and game.pile != 0, fitting, 6)


@compiled
def _describe_traps(game: Struct, known: int, face_up: int, inputs: Struct) -> None:
    """Add one seat's traps, and its cards that always fit, with which it can follow a trap."""
    traps, escapes = game.traps, game.always_fitting
    for rank in range(TEN + 1, TEN + 1 + _HIGH_RANKS):
        held = 3 * min(count_of(known, rank), 3) + min(count_of(face_up, rank), 2)
        _one_hot_if(inputs, count_of(traps, rank) != 0, held, 12)
    _one_hot(inputs, 4 * min(size(known & traps), 3) + min(size(known & escapes), 3), 16)
    _one_hot(inputs, 4 * min(size(face_up & traps), 3) + min(size(face_up & escapes), 3), 16)
    both = known + face_up
    _one_hot(inputs, 4 * size(one_of_each(both & traps)) + min(size(both & escapes), 3), 12)


@compiled
def _describe_second_move(game: Struct, seat: int, inputs: Struct) -> None:
    """Add whether a seat that must move again can follow its own card, and what is at stake."""
    ours = game.hand[seat] or face_up_of(game, seat)
    reply = _reply(game, ours & ~game.traps, game.demand) if ours else 3
    if reply == 0 and ours & game.fitting[game.demand]:
        reply = 4  # only another trap fits
    moves_again = game.turn == seat and game.pile != 0
    _one_hot_if(inputs, moves_again, 6 * reply + min(size(game.pile) // 2, 5), 30)
    _one_hot_if(inputs, moves_again, 4 * reply + size(one_of_each(face_up_of(game, seat))), 20)
    _one_hot(inputs, 4 * moves_again + min(size(game.pile & game.traps), 3), 8)


@compiled
def _describe_jokers(game: Struct, seat: int, rival: int, unseen: int, inputs: Struct) -> None:
    effect = 2 if game.forcing_pickup else int(count_of(game.transparent, JOKER) != 0)
    for side in range(2):
        known = game.shown[rival] if side else game.hand[seat]
        face_up = face_up_of(game, rival if side else seat)
        held = 3 * min(count_of(known, JOKER), 2) + min(count_of(face_up, JOKER), 2)
        _one_hot(inputs, 9 * effect + held, 27)
    _one_hot(inputs, 5 * effect + count_of(unseen, JOKER), 15)
    # A joker that forces a pick-up is worth more, and is more of a threat, the larger the pile is.
    stake, before = min(size(game.pile) // 2, 7), _seat_before(game, seat)
    ours = game.hand[seat] or face_up_of(game, seat)
    _one_hot_if(inputs, ours & game.forcing_pickup != 0, stake, 8)
    _one_hot_if(inputs, _known_to_play(game, before) & game.forcing_pickup != 0, stake, 8)
    _one_hot_if(inputs, unseen & game.forcing_pickup != 0, stake, 8)


@compiled
def _describe_two_decks(game: Struct, seat: int, rival: int, inputs: Struct) -> None:
    """Add the counts that are too large for the inputs of an ordinary table."""
    _one_hot(inputs, game.stock_count // 6, 16)
    _one_hot(inputs, size(game.hand[seat]) // 6, 10)
    _one_hot(inputs, size(game.hand[rival]) // 6, 10)
    _one_hot(inputs, size(game.pile) // 6, 8)
    extra_seats = max(game.seat_count - MAX_SEATS_WITH_ONE_DECK, 0)
    _one_hot(inputs, extra_seats, MAX_SEATS - MAX_SEATS_WITH_ONE_DECK + 1)
    nearly_out = 0
    for other in range(game.seat_count):
        nearly_out += other != seat and _cards_left(game, other) <= 4
    _one_hot(inputs, nearly_out, 5)


@compiled
def _describe_seat(game: Struct, seat: int, known: int, inputs: Struct) -> None:
    face_up, held = face_up_of(game, seat), size(game.hand[seat])
    hidden = held - size(known)
    turns = size(one_of_each(known)) + hidden
    on_table = size(one_of_each(face_up)) + game.face_down_count[seat]
    _cards(game, known, inputs)
    _cards(game, face_up, inputs)
    _one_hot(inputs, held, 24)
    _one_hot(inputs, 7 * min(turns, 9) + on_table, 70)
    _one_hot(inputs, 4 * min(size(known & game.always_fitting), 5) + min(hidden, 3), 24)
    _one_hot(inputs, size(one_of_each(known & ~game.always_fitting)), 12)
    if game.skip_rank != NO_RANK:
        skips = min(count_of(known + face_up, game.skip_rank), 4)
        inputs.on[inputs.count] = inputs.next_block + skips
        inputs.count += 1
    inputs.next_block += 5


@compiled
def _describe_threat(game: Struct, seat: int, rival: int, unseen: int, inputs: Struct) -> None:
    """Add what the rival can play on the pile, and whether the seat could answer that."""
    fitting = game.fitting[game.demand]
    theirs = _known_to_play(game, rival)
    hidden = size(game.hand[rival] - game.shown[rival]) if theirs or game.hand[rival] else 4
    ours = game.hand[seat] or face_up_of(game, seat)
    answers = theirs & fitting & ~game.always_fitting
    pile = size(game.pile)
    weight = pile if pile < 4 else min(2 + pile // 2, 9)
    if game.turn == seat:
        outlook = 0
    elif answers:
        outlook = 1 + _reply(game, ours, lowest(answers))
        outlook += 3 * (_reply(game, ours, highest(answers)) == 0)
    elif theirs & fitting:
        outlook = 7
    else:
        outlook = 8 + (hidden > 0)
    _one_hot(inputs, 10 * outlook + weight, 100)
    _one_hot(inputs, _role(game, lowest(answers)) if answers else _ROLES, _ROLES + 1)
    odds = 7 * size(unseen & fitting) // max(size(unseen), 1)
    _one_hot(inputs, 8 * hidden + odds if outlook == 9 else 0, 40)


@compiled
def _reply(game: Struct, cards: int, demand: int) -> int:
    """0 if none of the cards fits, 1 if only one that always does, else 2."""
    fitting = cards & game.fitting[demand]
    return 2 if fitting & ~game.always_fitting else int(fitting != 0)


@compiled
def _describe_others(game: Struct, seat: int, rival: int, inputs: Struct) -> None:
    fewest, before = 99, _seat_before(game, seat)
    for other in range(game.seat_count):
        if other != seat and other != rival:
            fewest = min(fewest, _cards_left(game, other))
    _one_hot(inputs, game.seat_count, 6)
    _one_hot(inputs, fewest, 20)
    _one_hot(inputs, _cards_left(game, before), 20)
    _cards(game, _known_to_play(game, before), inputs)


@compiled
def _seat_before(game: Struct, seat: int) -> int:
    return int((seat - game.direction) % game.seat_count)


@compiled
def _known_to_play(game: Struct, seat: int) -> int:
    """The cards that everyone knows this seat can use on its next move."""
    return int(game.shown[seat]) if game.hand[seat] else face_up_of(game, seat)


@compiled
def _cards_left(game: Struct, seat: int) -> int:
    return int(size(game.hand[seat] + face_up_of(game, seat)) + game.face_down_count[seat])


@compiled
def _role(game: Struct, rank: int) -> int:
    """The rank's index among the inputs.

    A transparent or wild rank, and a rank that demands a lower card, play nothing like their face
    value. So each of these two kinds has an extra index. A joker counts as the card that it is most
    like: a transparent one, or else a ten.
    """
    if count_of(game.transparent, rank) or rank == game.wild_rank:
        return _RANKS
    if rank == JOKER:
        return TEN
    return _RANKS + 1 if count_of(game.lowering, rank) else rank


@compiled
def _cards(game: Struct, bag: int, inputs: Struct) -> None:
    count, block = inputs.count, inputs.next_block
    while bag:
        rank = lowest(bag)
        inputs.on[count] = block + 4 * _role(game, rank) + min(count_of(bag, rank), 4) - 1
        count += 1
        bag = without(bag, rank)
    inputs.count, inputs.next_block = count, block + 4 * _ROLES


@compiled
def _one_hot_if(inputs: Struct, applies: bool, value: int, values: int) -> None:
    _one_hot(inputs, value, values)
    inputs.count -= not applies


@compiled
def _one_hot(inputs: Struct, value: int, values: int) -> None:
    """Take the next block of `values` inputs, and turn on number `value`, capped at the last."""
    inputs.on[inputs.count] = inputs.next_block + min(value, values - 1)
    inputs.count += 1
    inputs.next_block += values

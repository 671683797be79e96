"""A fast copy of the rules, on one flat struct that is changed in place.

tests/bots/test_kernel.py checks it against the domain's rules, move by move. It is only valid until
the first seat goes out, which is where every playout ends.
"""

import numpy as np

from app.bots.kernel.bags import (
    RANK_COUNT,
    TWO,
    bag_of,
    count_of,
    lowest,
    size,
    without,
)
from app.bots.kernel.jit import Struct, compiled
from app.domain.rules.cards import ALL_CARDS
from app.domain.rules.options import HAND_SIZE, MAX_SEATS, POSITIONS

GAME = np.dtype(
    [
        # Bags.
        ("hand", "i8", (MAX_SEATS,)),
        ("shown", "i8", (MAX_SEATS,)),  # the part of each hand that everyone has seen
        ("face_up", "i8", (MAX_SEATS, POSITIONS)),
        ("pile", "i8"),
        ("burned", "i8"),
        ("deck", "i8"),  # all the cards of this table
        # Masks of ranks, to `&` with a bag.
        ("fitting", "i8", (RANK_COUNT,)),  # indexed by the rank to beat
        ("always_fitting", "i8"),
        ("burning", "i8"),
        ("lowering", "i8"),
        ("transparent", "i8"),
        ("reversing", "i8"),
        ("forcing_pickup", "i8"),
        ("traps", "i8"),  # high ranks that their own player has to follow; see `encoding._traps`
        # Ranks in the order dealt; the last one is taken first.
        ("stock", "i1", (len(ALL_CARDS),)),
        ("stock_count", "i1"),
        ("face_down", "i1", (MAX_SEATS, POSITIONS)),
        ("face_down_count", "i1", (MAX_SEATS,)),
        # The pile: the rank to beat (a two if anything fits), the rank on top, and how many cards
        # of that rank lie on top in a row.
        ("demand", "i1"),
        ("top", "i1"),
        ("run", "i1"),
        # Seats that were out at the start are left out, so all of these are still playing.
        ("seat_count", "i1"),
        ("turn", "i1"),
        ("direction", "i1"),
        ("winner", "i1"),
        ("style", "i1", (MAX_SEATS,)),  # see styles.py
        ("ready", "i1", (MAX_SEATS,)),
        # The options. A rank is NO_RANK if no card has the effect.
        ("swap", "?"),
        ("chance", "?"),
        ("four_burns", "?"),
        ("voluntary_pickup", "?"),
        ("ten_obeys_lower", "?"),
        ("chance_anytime", "?"),
        ("pickup_takes_face_up", "?"),
        ("hand_with_face_up", "?"),
        ("face_up_starts", "?"),
        ("two_decks", "?"),
        ("wild_rank", "i1"),
        ("again_rank", "i1"),
        ("transparent_rank", "i1"),
        ("skip_rank", "i1"),
    ],
    align=True,
)
NOBODY = -1

# A move is an integer. A play is the bag of its cards, plus one bit from FIRST_POSITION up for each
# face-up position that it empties. The other moves are negative.
PICKUP, CHANCE, FLIP = -1, -2, -3
PICKUP_WITH = -4  # PICKUP_WITH - n picks up the pile together with face-up position n
FIRST_POSITION = 1 << 4 * RANK_COUNT
MOST_MOVES = len(ALL_CARDS) + 2


@compiled
def face_up_of(game: Struct, seat: int) -> int:
    return int(game.face_up[seat, 0] + game.face_up[seat, 1] + game.face_up[seat, 2])


@compiled
def seat_after(game: Struct, seat: int) -> int:
    after: int = seat + game.direction
    if after < 0:
        return int(game.seat_count - 1)
    return 0 if after == game.seat_count else after


@compiled
def unseen_by(game: Struct, seat: int) -> int:
    """The stock, the face-down cards, and what the other hands have not shown."""
    seen: int = game.pile + game.burned + game.hand[seat] - game.shown[seat]
    for each in range(game.seat_count):
        seen += game.shown[each] + face_up_of(game, each)
    return int(game.deck - seen)


@compiled
def play_of_positions(game: Struct, positions: int) -> int:
    """The play of the face-up positions in this bit mask, or 0 unless all hold the same rank."""
    cards = 0
    for position in range(POSITIONS):
        if positions >> position & 1:
            if not game.face_up[game.turn, position]:
                return 0
            cards += game.face_up[game.turn, position]
    return 0 if without(cards, lowest(cards)) else cards + positions * FIRST_POSITION


@compiled
def list_moves(game: Struct, moves: Struct) -> int:
    """Fill `moves` with the legal moves, and return how many there are.

    Only one flip is listed, since the player cannot tell the face-down cards apart.
    """
    hand, fitting = game.hand[game.turn], game.fitting[game.demand]
    count = 0
    if hand:
        left = hand & fitting
        while left:
            rank = lowest(left)
            moves[count] = bag_of(rank, count_of(left, rank))
            count += 1
            left -= bag_of(rank, 1)
        if count and may_add_face_up(game):
            for positions in range(1, 1 << POSITIONS):
                play = play_of_positions(game, positions)
                moves[count] = play + hand
                count += count_of(play, lowest(hand)) > 0
    elif face_up_of(game, game.turn):
        for positions in range(1, 1 << POSITIONS):
            moves[count] = play_of_positions(game, positions)
            count += moves[count] & fitting != 0
    else:
        moves[0] = FLIP
        return 1
    stuck = count == 0
    if (stuck or game.chance_anytime) and game.chance and game.stock_count:
        moves[count] = CHANCE
        count += 1
    if not game.pile or not (stuck or game.voluntary_pickup):
        return count
    if hand or not game.pickup_takes_face_up:
        moves[count] = PICKUP
        return count + 1
    for position in range(POSITIONS):
        moves[count] = PICKUP_WITH - position
        count += game.face_up[game.turn, position] != 0
    return count


@compiled
def may_add_face_up(game: Struct) -> bool:
    """Whether the seat to move, which must have a hand, may play face-up cards along with it."""
    hand = game.hand[game.turn]
    return bool(game.hand_with_face_up and not game.stock_count and not without(hand, lowest(hand)))


@compiled
def make_move(game: Struct, move: int) -> None:
    seat = int(game.turn)
    move_without_drawing(game, move)
    draw(game, seat)


@compiled
def draw(game: Struct, seat: int) -> None:
    while game.stock_count and size(game.hand[seat]) < HAND_SIZE:
        game.stock_count -= 1
        game.hand[seat] += bag_of(game.stock[game.stock_count], 1)


@compiled
def move_without_drawing(game: Struct, move: int) -> None:
    seat = game.turn
    if move == PICKUP:
        cards = 0
    elif move <= PICKUP_WITH:
        cards = 0
        game.pile += game.face_up[seat, PICKUP_WITH - move]
        game.face_up[seat, PICKUP_WITH - move] = 0
    elif move == CHANCE:
        game.stock_count -= 1
        cards = bag_of(game.stock[game.stock_count], 1)
    elif move == FLIP:
        game.face_down_count[seat] -= 1
        cards = bag_of(game.face_down[seat, game.face_down_count[seat]], 1)
    else:
        cards = move & FIRST_POSITION - 1
        _give_up(game, move)
    game.pile += cards
    if cards & game.fitting[game.demand]:
        _take_effect(game, lowest(cards), size(cards))
    else:
        _pick_up(game, seat)


@compiled
def _pick_up(game: Struct, seat: int) -> None:
    game.hand[seat] += game.pile
    game.shown[seat] += game.pile
    _clear_pile(game)
    game.turn = seat_after(game, seat)


@compiled
def _give_up(game: Struct, play: int) -> None:
    seat = game.turn
    if play < FIRST_POSITION:
        game.hand[seat] -= play
        game.shown[seat] -= min(play, game.shown[seat] & bag_of(lowest(play), 15))
        return
    game.hand[seat] = game.shown[seat] = 0  # the hand was empty, or is part of this play
    for position in range(POSITIONS):
        if play & FIRST_POSITION << position:
            game.face_up[seat, position] = 0


@compiled
def _take_effect(game: Struct, rank: int, count: int) -> None:
    seat = game.turn
    if not (game.hand[seat] or game.face_down_count[seat] or face_up_of(game, seat)):
        game.winner = seat
    if count_of(game.forcing_pickup, rank):
        game.pile -= bag_of(rank, count)
        game.burned += bag_of(rank, count)
        _pick_up(game, seat_after(game, seat))
        return
    game.run = game.run + count if rank == game.top else count
    game.top = rank
    if count_of(game.burning, rank) or (game.four_burns and game.run >= 4):
        game.burned += game.pile
        _clear_pile(game)
        return
    if not count_of(game.transparent, rank):
        game.demand = rank
    if rank == game.again_rank:
        return
    if count_of(game.reversing, rank):
        game.direction = -game.direction
    skipped = min(count, game.seat_count - 1) if rank == game.skip_rank else 0
    for _ in range(1 + skipped):
        game.turn = seat_after(game, game.turn)


@compiled
def _clear_pile(game: Struct) -> None:
    game.pile = game.run = 0
    game.demand = TWO

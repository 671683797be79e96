"""Applies a move to a game, which gives a new game and the events that the move caused."""

from .cards import Card, Cards, in_order, rank_of
from .effects import burns, demand_of, effects, fits
from .events import Burned, Drew, Event, PickedUp, Revealed, Reversed, Skipped, WentOut
from .game import Game, start_if_ready
from .legal import as_recorded, check
from .moves import Move
from .options import HAND_SIZE, MAX_MOVES
from .repetition import note_position
from .sight import observe


def apply(game: Game, seat: int, move: Move) -> tuple[Game, list[Event]]:
    """Return the game after the move and the events that it caused, or raise `IllegalMove`."""
    sight = observe(game, seat)
    check(sight, move)
    move = as_recorded(sight, move)
    events: list[Event] = []
    if game.phase == "setup":
        return _set_up(game, seat, move, events), events
    after = _take_turn(game._replace(moves_played=game.moves_played + 1), seat, move, events)
    if after.moves_played >= MAX_MOVES:
        after = after._replace(turn=None)
    return note_position(game, after), events


def _set_up(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    own = game.seats[seat]
    if move.type == "ready":
        return start_if_ready(game.with_seat(seat, own._replace(ready=True)))
    hand = [card for card in own.hand if card != move.hand]
    face_up = list(own.face_up)
    position = next(index for index, cards in enumerate(face_up) if move.face_up in cards)
    if move.type == "swap":
        hand.append(move.face_up)
        face_up[position] = (move.hand,)
    else:
        face_up[position] += (move.hand,)
    own = own._replace(hand=in_order(hand), face_up=tuple(face_up), setup_moves=own.setup_moves + 1)
    return _draw(game.with_seat(seat, own), seat, events)


def _take_turn(game: Game, seat: int, move: Move, events: list[Event]) -> Game:
    own = game.seats[seat]
    match move.type:
        case "play":
            played = set(move.cards)
            hand = tuple([card for card in own.hand if card not in played])
            face_up = tuple([each if played.isdisjoint(each) else () for each in own.face_up])
            own = own._replace(hand=hand, face_up=face_up)
            return _lay(game.with_seat(seat, own), seat, move.cards, events)
        case "chance":
            return _reveal(game._replace(stock=game.stock[1:]), seat, game.stock[0], events)
        case "flip":
            card = own.face_down[move.position]
            assert card is not None
            rest = tuple(None if each == card else each for each in own.face_down)
            return _reveal(game.with_seat(seat, own._replace(face_down=rest)), seat, card, events)
        case _:
            taken = next((each for each in own.face_up if move.face_up in each), ())
            own = own._replace(
                face_up=tuple([() if each == taken else each for each in own.face_up])
            )
            return _pick_up(game.with_seat(seat, own), seat, game.pile + taken, events)


def _reveal(game: Game, seat: int, card: Card, events: list[Event]) -> Game:
    lucky = fits(rank_of(card), demand_of(game.pile, game.rules), game.rules)
    events.append(Revealed(seat, card, fits=lucky))
    if lucky:
        return _lay(game, seat, (card,), events)
    return _pick_up(game, seat, (*game.pile, card), events)


def _pick_up(game: Game, seat: int, cards: Cards, events: list[Event]) -> Game:
    events.append(PickedUp(seat, cards))
    own = game.seats[seat]
    own = own._replace(hand=in_order(own.hand + cards))
    return game.with_seat(seat, own, pile=(), turn=_opponents(game, seat)[0])


def _lay(game: Game, seat: int, cards: Cards, events: list[Event]) -> Game:
    pile = game.pile + cards
    forces_pickup = effects(game.rules)[rank_of(cards[0])].forces_pickup
    burns_pile = not forces_pickup and burns(pile, game.rules)
    if forces_pickup:
        game = _burn(game, seat, cards, events)
    elif burns_pile:
        game = _burn(game._replace(pile=()), seat, pile, events)
    else:
        game = game._replace(pile=pile)
    game = _draw(game, seat, events)
    if not game.seats[seat].has_cards:
        game = game._replace(order=(*game.order, seat))
        events.append(WentOut(seat, place=len(game.order)))
        if len(left := _opponents(game, seat)) == 1 or game.rules.first_out_ends:
            left.sort(
                key=lambda other: (game.seats[other].card_count, (other - seat) % len(game.seats))
            )
            return game._replace(order=(*game.order, *left), turn=None)
    if forces_pickup:
        return _force_pickup(game, seat, events)
    return _move_again(game, seat) if burns_pile else _pass_turn(game, seat, cards, events)


def _burn(game: Game, seat: int, cards: Cards, events: list[Event]) -> Game:
    events.append(Burned(seat, cards))
    return game._replace(burned=game.burned + cards)


def _force_pickup(game: Game, seat: int, events: list[Event]) -> Game:
    """The next seat takes the pile, if there is one, and misses its turn."""
    victim = _opponents(game, seat)[0]
    if game.pile:
        game = _pick_up(game, victim, game.pile, events)
    events.append(Skipped(seat, (victim,)))
    return game._replace(turn=_opponents(game, victim)[0])


def _draw(game: Game, seat: int, events: list[Event]) -> Game:
    own = game.seats[seat]
    drawn = game.stock[: max(0, HAND_SIZE - len(own.hand))]
    if not drawn:
        return game
    events.append(Drew(seat, len(drawn), drawn))
    own = own._replace(hand=in_order(own.hand + drawn))
    return game.with_seat(seat, own, stock=game.stock[len(drawn) :])


def _pass_turn(game: Game, seat: int, cards: Cards, events: list[Event]) -> Game:
    effect = effects(game.rules)[rank_of(cards[0])]
    if effect.moves_again:
        return _move_again(game, seat)
    if effect.reverses:
        game = game._replace(direction=-game.direction)
        events.append(Reversed(seat, game.direction))
    waiting = _opponents(game, seat)
    if effect.skips:
        events.append(Skipped(seat, tuple(waiting[: len(cards)])))
        waiting = waiting[len(cards) :]
    return game._replace(turn=waiting[0]) if waiting else _move_again(game, seat)


def _move_again(game: Game, seat: int) -> Game:
    return game._replace(turn=_opponents(game, seat)[0] if seat in game.order else seat)


def _opponents(game: Game, seat: int) -> list[int]:
    """The other seats still in the game, in the order of play."""
    count = len(game.seats)
    around = [(seat + step * game.direction) % count for step in range(1, count)]
    return [other for other in around if other not in game.order]

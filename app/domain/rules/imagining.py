"""Builds a complete game from one seat's view, for `Game.from_view` (determinization).

Cards that the seat has seen stay where they are. The other cards are dealt at random.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from .cards import ALL_RANKS, Card, Rank, in_order, rank_of
from .effects import demand_of, fits
from .game import Game, Seat, lowest_as_dealt
from .options import HAND_SIZE, POSITIONS, Rules
from .reading import read_rules_of

_Json = Mapping[str, Any]


class _Seen:
    """What a game's events reveal about the cards that are now hidden."""

    def __init__(self, events: Sequence[_Json], rules: Rules) -> None:
        self._rules = rules
        self.holder: dict[Card, int] = {}  # who holds each hand card that everyone has seen
        self.burned: list[Card] = []
        self.setup_moves: Counter[int] = Counter()
        # For each hidden hand card, oldest first, the ranks that it can still have.
        self.hidden: defaultdict[int, list[set[Rank]]] = defaultdict(list)
        self._pile: list[Card] | None = None  # None unless the events start with the deal
        self._on_table: set[Card] = set()
        for event in events:
            self._note(event)

    def _note(self, event: _Json) -> None:
        match event["type"]:
            case "dealt":
                self._pile = []
                for seat in event["seats"]:
                    self._on_table.update(card for (card,) in seat["face_up"])
                    self.hidden[seat["seat"]] = [set(self._rules.ranks) for _ in range(HAND_SIZE)]
            case "drew":
                self.hidden[event["seat"]] += [
                    set(self._rules.ranks) for _ in range(event["count"])
                ]
            case "move":
                self._note_move(event["seat"], event["move"])
            case "revealed" if self._pile is not None:
                self._pile.append(event["card"])
            case "picked_up" | "burned":
                if event["type"] == "burned":
                    self.burned += event["cards"]
                else:
                    self.holder |= dict.fromkeys(event["cards"], event["seat"])
                self._pile = None if self._pile is None else []

    def _note_move(self, seat: int, move: _Json) -> None:
        rules, kind = self._rules, move["type"]
        if kind in ("swap", "stack"):
            self.setup_moves[seat] += 1
            self._remove_from_hand(seat, move["hand"])
            self._on_table.add(move["hand"])
            if kind == "swap":
                self.holder[move["face_up"]] = seat
        for card in move.get("cards", ()):
            self._remove_from_hand(seat, card)
        if self._pile is None:
            return
        was_stuck = {"pickup": not rules.voluntary_pickup, "chance": not rules.chance_anytime}
        if was_stuck.get(kind):
            demand = demand_of(tuple(self._pile), rules)
            for ranks in self.hidden[seat]:
                ranks -= {rank for rank in rules.ranks if fits(rank, demand, rules)}
        self._pile += move.get("cards", ())

    def _remove_from_hand(self, seat: int, card: Card) -> None:
        """Note that a card has left a seat's hand.

        If it was hidden, assume that it was the oldest hidden card that could have its rank. That
        puts the fewest limits on the cards that remain.
        """
        if self.holder.pop(card, None) is None and card not in self._on_table:
            possible = [ranks for ranks in self.hidden[seat] if rank_of(card) in ranks]
            if possible:
                self.hidden[seat].remove(possible[0])


def imagine(view: _Json, events: Sequence[_Json], dice: Random) -> Game:
    rules = read_rules_of(view)
    seen, seats, you = _Seen(events, rules), view["seats"], view["you"]
    in_view = {card for seat in seats for position in seat["face_up"] for card in position}
    in_view |= {*view["pile"], *seen.burned, *(you["hand"] if you else ())}
    hands = [
        [
            card
            for card, holder in seen.holder.items()
            if holder == seat["seat"] and card not in in_view
        ][: seat["hand_count"]]
        for seat in seats
    ]
    if you:
        hands[you["seat"]] = list(you["hand"])
    known = in_view.union(*hands)
    unseen = [card for card in rules.deck if card not in known]
    _fill_hands(hands, [seat["hand_count"] for seat in seats], seen, unseen, dice)

    dealt = tuple(
        Seat(
            in_order(hand),
            tuple(map(tuple, seat["face_up"])),
            tuple(unseen.pop() if at in seat["face_down"] else None for at in range(POSITIONS)),
            seat["ready"],
            seen.setup_moves[seat["seat"]],
        )
        for seat, hand in zip(seats, hands, strict=True)
    )
    places = {seat["place"]: seat["seat"] for seat in seats if seat["place"]}
    is_undecided = view["status"] == "setup" and rules.face_up_starts
    return Game(
        rules,
        dealt,
        stock=tuple(unseen[: view["stock_count"]]),
        pile=tuple(view["pile"]),
        burned=(*dict.fromkeys(seen.burned), *unseen[view["stock_count"] :]),
        turn=view["to_act"][0] if view["status"] == "playing" else None,
        direction=view["direction"],
        order=tuple(places[place] for place in sorted(places)),
        moves_played=view["moves_played"],
        starter=lowest_as_dealt(dealt) if is_undecided else None,
    )


def _fill_hands(
    hands: list[list[Card]], counts: list[int], seen: _Seen, unseen: list[Card], dice: Random
) -> None:
    """Fill the hands from `unseen`, and shuffle what is left of it.

    The hidden cards with the fewest possible ranks are dealt first, while those ranks are still
    available.
    """
    wanted = []
    for seat, (hand, count) in enumerate(zip(hands, counts, strict=True)):
        missing, noted = count - len(hand), seen.hidden[seat]
        wanted += [
            (seat, ranks)
            for ranks in (noted if len(noted) == missing else [set(ALL_RANKS)] * missing)
        ]
    dice.shuffle(unseen)
    for seat, ranks in sorted(wanted, key=lambda each: len(each[1])):
        card = next((each for each in unseen if rank_of(each) in ranks), unseen[0])
        unseen.remove(card)
        hands[seat].append(card)
    dice.shuffle(unseen)

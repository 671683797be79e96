"""The ways in which a seat can lay out its cards in set-up, and the moves that lead there."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from app.domain.rules.cards import Cards, in_order, rank_of
from app.domain.rules.moves import READY, Move
from app.domain.rules.sight import Sight


class Layout(NamedTuple):
    hand: Cards  # without the cards that stacking will draw
    face_up: tuple[Cards, ...]
    first_move: Move = READY

    @property
    def ranks(self) -> tuple[str, ...]:
        """A key that is equal for layouts that differ only in suits or the order of positions."""
        return tuple(sorted("".join(map(rank_of, position)) for position in self.face_up))


def layouts(sight: Sight) -> list[Layout]:
    """Every layout that the seat can reach, each with the first move of the shortest way there.

    The list is sorted by `ranks`, so its order does not depend on the present layout.
    """
    present = Layout(sight.hand, sight.own.face_up)
    found = {present.ranks: present}
    waiting = deque([present])
    while waiting:
        layout = waiting.popleft()
        for after in _steps(sight, layout):
            if after.ranks not in found:
                if layout is not present:
                    after = after._replace(first_move=layout.first_move)
                found[after.ranks] = after
                waiting.append(after)
    return [found[ranks] for ranks in sorted(found)]


def _steps(sight: Sight, layout: Layout) -> Iterator[Layout]:
    can_draw = sight.stock_count > len(sight.hand) - len(layout.hand)
    for card in layout.hand:
        rest = tuple(each for each in layout.hand if each != card)
        for index, position in enumerate(layout.face_up):
            left, right = layout.face_up[:index], layout.face_up[index + 1 :]
            if sight.rules.swap and len(position) == 1:
                swap = Move("swap", hand=card, face_up=position[0])
                yield Layout(in_order(rest + position), (*left, (card,), *right), swap)
            if sight.rules.stack and can_draw and rank_of(card) == rank_of(position[0]):
                stack = Move("stack", hand=card, face_up=position[0])
                yield Layout(rest, (*left, (*position, card), *right), stack)

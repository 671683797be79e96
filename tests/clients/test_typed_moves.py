import pytest

from app.cli.terminal.typed import NotAMove, read_move

OFFERED = [{"type": "chance", "seq": 4}, {"type": "pickup", "seq": 4}]


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("", OFFERED[0]),
        ("2", OFFERED[1]),
        ("10D, th", {"type": "play", "cards": ["10d", "th"]}),
        ("Play J♣+J♠", {"type": "play", "cards": ["jc", "js"]}),
        ("2c2d", {"type": "play", "cards": ["2c", "2d"]}),
        ("Pick up", {"type": "pickup"}),
        ("chance", {"type": "chance"}),
        ("flip RIGHT", {"type": "flip", "position": 2}),
        ("swap as for 3c", {"type": "swap", "hand": "as", "face_up": "3c"}),
    ],
)
def test_a_line_is_read(line, move):
    assert read_move(line, OFFERED) == move


@pytest.mark.parametrize(
    "line", ["0", "3", "9" * 5000, "²", "7x", "7h 7", "play", "flip", "swap as"]
)
def test_a_line_is_refused(line):
    with pytest.raises(NotAMove):
        read_move(line, OFFERED)


HAND = ["4C", "7H", "7H2", "9D", "JS2", "XR"]
PLAYS = [
    {"type": "play", "cards": cards} for cards in (["7H", "7H2"], ["7H"], ["9D"], ["JS2"], ["XR"])
]


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("J", ["JS2"]),
        ("js", ["JS2"]),
        ("9", ["9D"]),
        ("4", ["JS2"]),  # the fourth on the list
        ("play 4", ["4C"]),
        ("7 7", ["7H", "7H2"]),
        ("77", ["7H", "7H2"]),
        ("7h 7h", ["7H", "7H2"]),
        ("7 7h", ["7H", "7H2"]),
        ("7h2", ["7H2"]),
        ("9 d", ["9D"]),
        ("Joker", ["XR"]),
        ("play jack", ["JS2"]),
        ("x", ["XR"]),
    ],
)
def test_a_rank_or_a_card_of_either_deck_is_found_in_the_hand(line, cards):
    assert read_move(line, PLAYS, HAND) == {"type": "play", "cards": cards}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("play 7", "could be move 1 or 2"),
        ("k", "no K to play"),
        ("9d 9d", "9d too often. You have only 1 card like that"),
        ("Kings", "no K to play"),
        ("ten", "no 10 to play"),
        ("swap foo bar", "foo is not a card"),
        ("pickup 10", "no 10 face up"),
    ],
)
def test_an_unclear_line_is_explained(line, said):
    with pytest.raises(NotAMove, match=said):
        read_move(line, PLAYS, HAND)


@pytest.mark.parametrize("line", ["swap 10 6", "swap t for 6", "swap 6 10"])
def test_a_swap_by_rank_passes_over_a_stack(line):
    swap = {"type": "swap", "hand": "TD", "face_up": "6S"}
    assert read_move(line, [{"type": "ready"}, swap], ["TD"], ["6C", "6D", "6S"]) == swap


def test_a_rank_alone_plays_a_whole_stack():
    stack = {"type": "play", "cards": ["KS", "KH"]}
    assert read_move("k", [stack], [], ["KS", "KH", "4D"]) == stack

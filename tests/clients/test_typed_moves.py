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

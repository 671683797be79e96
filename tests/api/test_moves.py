import json
from functools import partial

import pytest

from tests.support.decks import KNOWN, play
from tests.support.people import Person, Visitor, at, seated, together, types


@pytest.fixture
def game(ada, bo):
    return seated(ada, bo, **KNOWN)


def test_the_view_shows_a_seat_only_its_own_hand(ada, bo, game):
    assert (game["status"], game["to_act"], game["stock_count"]) == ("playing", [0], 34)
    assert game["you"]["hand"] == ["3C", "3D", "TD"]
    assert game["you"]["legal_moves"] == [
        play("3C", "3D", seq=0),
        play("3C", seq=0),
        play("TD", seq=0),
    ]
    assert game["seats"][1] == {
        "seat": 1,
        "player": {"id": bo.id, "name": "Bo", "bot": False},
        "computer": None,
        "left": None,
        "ready": True,
        "place": None,
        "hand_count": 3,
        "face_up": [["8C"], ["8D"], ["8H"]],
        "face_down": [0, 1, 2],
    }
    ada.move(game, play("3C"))
    told = json.dumps(bo.look(game, since=0))
    assert [card for card in ("3D", "TD", "JC", "5C", "7C") if f'"{card}"' in told] == []


def test_a_seed_is_never_sent_back(ada):
    game = ada.create(computers=["easy"], seed=987654321987)
    assert "987654321987" not in json.dumps([game, ada.look(game, since=0)])


def test_a_move_is_answered_with_its_events(ada, game):
    view = ada.move(game, play("10d"))
    n = game["version"]
    assert len({event.pop("at") for event in view["events"]}) == 1
    assert view["events"][:3] == [
        {"n": n + 1, "type": "move", "seat": 0, "move": play("TD"), "by": "person"},
        {"n": n + 2, "type": "burned", "seat": 0, "cards": ["TD"]},
        {"n": n + 3, "type": "drew", "seat": 0, "count": 1, "cards": ["JC"]},
    ]
    assert view["events"][3:] == [
        {"n": n + 4, "type": "turn", "to_act": [0], "deadline": view["deadline"]}
    ]
    assert (view["version"], view["you"]["seq"], view["burned_count"]) == (n + 4, 1, 1)
    assert ada.look(game)["events"] == []
    assert ada.move(game, play("3C"), since=0)["events"][0]["n"] == 1


def test_the_view_tells_the_house_rules_effects(ada, bo, cy):
    rules = KNOWN["rules"] | {"reverse_rank": 3, "skip_rank": "j", "transparent_rank": "a"}
    game = seated(ada, bo, cy, deck=KNOWN["deck"], rules=rules)
    assert (game["rules"]["reverse_rank"], game["rules"]["skip_rank"]) == ("3", "J")
    view = ada.move(game, play("3C"))
    assert types(view["events"]) == ["move", "drew", "reversed", "turn"]
    assert (view["direction"], view["to_act"]) == (-1, [2])
    assert view["next_card"] == {"must_be": "at_least", "rank": "3", "always_fit": ["2", "T", "A"]}


def test_a_refused_move_changes_nothing(ada, bo, game):
    for person, move, answer in [
        (bo, play("4C"), (409, "not_your_turn")),
        (ada, play("4C"), (409, "card_not_held")),
        (ada, play("5C"), (409, "card_not_held")),
        (ada, play("3C", "TD"), (409, "mixed_ranks")),
        (ada, play("3C", "3c"), (422, "invalid_request")),
        (ada, {"type": "pickup"}, (409, "move_not_allowed")),
        (ada, play("3C", seq=1), (409, "stale_move")),
    ]:
        assert person.refusal("POST", at(game, "moves"), move) == answer
    assert ada.refusal("POST", at(game, "moves"), play("3C"), since=99) == (409, "cursor_ahead")
    assert ada.look(game) == game


def test_a_public_id_is_not_a_token(stack, ada, game):
    impostor = Visitor(stack.url, ada.id)
    assert impostor.refusal("POST", at(game, "moves"), play("3C")) == (401, "unauthorized")


def test_the_last_move_sent_again_is_not_made_twice(ada, bo, game):
    first = ada.move(game, play("3C", "3D", seq=0))
    bo.move(game, play("4C", seq=0))
    again = ada.move(game, play("3d", "3c", seq=0))
    assert again["moves_played"] == 2
    assert again["events"][: len(first["events"])] == first["events"]
    assert again["events"][-1]["n"] == again["version"]
    assert ada.refusal("POST", at(game, "moves"), play("TD", seq=0)) == (409, "stale_move")
    ada.move(game, play("JC", seq=1))
    assert ada.refusal("POST", at(game, "moves"), play("3C", "3D", seq=0)) == (409, "stale_move")


def test_a_retry_works_after_the_game_has_ended(ada):
    game = ada.create(computers=["easy"], **KNOWN)
    ada.move(game, play("TD", seq=0))
    ada.post(at(game, "leave"))
    assert types(ada.move(game, play("TD", seq=0))["events"])[::5] == ["move", "ended"]
    assert ada.refusal("POST", at(game, "moves"), play("3C", seq=1)) == (409, "game_over")


def test_one_move_sent_many_times_at_once_is_made_once(stack, ada, game):
    devices = [Visitor(api.url, ada.token) for api in stack.apis] * 5
    views = together(
        *(partial(each.post, at(game, "moves"), play("TD", seq=0)) for each in devices)
    )
    assert {view["moves_played"] for view in views} == {1}


def test_of_two_different_moves_for_one_turn_only_one_is_made(stack, ada, game):
    other = Visitor(stack.apis[1].url, ada.token)
    replies = together(
        partial(ada.send, "POST", at(game, "moves"), play("TD", seq=0)),
        partial(other.send, "POST", at(game, "moves"), play("3C", seq=0)),
    )
    assert sorted(reply.status_code for reply in replies) == [200, 409]
    assert ada.look(game)["moves_played"] == 1


def test_simultaneous_set_up_moves_all_succeed_and_then_the_computer_follows(stack):
    people = [Person(stack.apis[number % 2].url) for number in range(4)]
    game = seated(*people, seat_count=5, computers=["medium"])

    def set_up(person):
        view = person.look(game)
        for _ in range(8):
            swaps = [move for move in view["you"]["legal_moves"] if move["type"] == "swap"]
            view = person.move(game, swaps[0])
        return person.move(game, view["you"]["legal_moves"][0])["you"]["seq"]

    assert together(*(partial(set_up, person) for person in people)) == [9] * 4
    view = people[0].look(game)
    while view["status"] == "setup":
        view = people[0].look(game, since=view["version"], wait=20)
    moves = [event for event in people[0].look(game, since=0)["events"] if event["type"] == "move"]
    assert [event["by"] for event in moves[:37]] == ["person"] * 36 + ["computer"]


def test_two_games_do_not_share_a_pile(ada, bo, game):
    other = seated(ada, bo, **KNOWN)
    ada.move(game, play("3C"))
    assert ada.look(other) == other

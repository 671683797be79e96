"""The PettingZoo environment, and the page that describes it."""

import re
import shlex
from random import Random

import pytest
from palace_rules import Game
from palace_rules.env import ACTIONS, EXTRA_CARD_ACTIONS, PalaceEnv, decode, encode, env
from pettingzoo.test import api_test, seed_test

from app.bots.training import any_rules
from tests.clients.programs import activated, blocks, run
from tests.support.contract import ROOT
from tests.support.revisions import FORMAT_2, checkout

PAGE = ROOT / "docs" / "train-a-policy.md"

# Prints the spaces, and a digest of all that the agents see in some random games.
TRACE = """
import hashlib, random, sys
from {package}.env import ACTIONS, env
digest, dice = hashlib.sha256(repr(ACTIONS).encode()), random.Random(1)
more = dict.fromkeys(["pickup_takes_face_up", "hand_with_face_up"], True) | dict(reverse_rank="9")
for seats, preset, rules in [(2, "vandtia", None), (3, "classic", None), (5, "shithead", more)]:
    table = env(seats, preset=preset, rules=rules)
    table.reset(seed=seats)
    print(table.observation_space("player_0"), table.action_space("player_0"))
    for agent in table.agent_iter():
        seen, reward, *ended, _ = table.last()
        numbers = [each.tolist() for each in seen.values()]
        digest.update(repr((agent, reward, ended, numbers)).encode())
        table.step(None if any(ended) else dice.choice(seen["action_mask"].nonzero()[0].tolist()))
print(digest.hexdigest())
"""


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against observations with a mask
@pytest.mark.parametrize("seat_count", [2, 3, 5, 8])
@pytest.mark.parametrize("advised_seats", [[], [0]])
def test_the_environment_passes_pettingzoos_own_tests(seat_count, advised_seats):
    is_large = seat_count == 8
    rules = any_rules(Random(seat_count))._replace(
        two_decks=is_large, jokers="pickup" if is_large else None
    )
    options = {"rules": rules._asdict(), "advised_seats": advised_seats}
    api_test(env(seat_count, **options), num_cycles=60)
    seed_test(lambda: env(seat_count, **options), num_cycles=60)


def test_an_observation_does_not_depend_on_unseen_cards_and_rewards_follow_the_places():
    table, dice, told = PalaceEnv(3), Random(1), []
    table.reset(seed=1)
    while (game := table.game).to_act:
        told += game.view(0)["events"]
        seen = table.observe("player_0")
        table.game = Game.from_view(game.view(0), events=told, rng=dice)
        assert all((seen[key] == again).all() for key, again in table.observe("player_0").items())
        table.game = game
        mask = table.observe(table.agent_selection)["action_mask"]
        assert mask.sum() == len(game.legal_moves(game.to_act[0]))
        table.step(mask.argmax())
    assert [table.rewards[f"player_{seat}"] for seat in game.result["order"]] == [1, 0, -1]


@pytest.mark.slow
def test_an_ordinary_table_has_the_released_spaces_and_numbers():
    released = run("python", "-c", TRACE.format(package="app.domain.rules"), cwd=checkout(FORMAT_2))
    assert "(211,)" in released
    assert run("python", "-c", TRACE.format(package="palace_rules")) == released


def test_advised_seats_follow_the_plain_advice():
    table = PalaceEnv(3, advised_seats=[0, 2])
    table.reset(seed=2)
    game = table.game
    assert table.agents == ["player_1"]
    while game.to_act:
        seat = 1 if 1 in game.to_act else game.to_act[0]
        if seat == 1:
            assert table.game == game
            action = table.observe("player_1")["action_mask"].argmax()
            table.step(action)
        game = game.apply(seat, decode(action, game.view(1)) if seat == 1 else game.advice(seat))
    assert table.game == game
    assert table.rewards == {"player_1": 1 - game.result["order"].index(1)}


def test_the_advice_in_set_up_is_to_put_the_best_cards_face_up():
    game = Game.new(2, seed=1)
    assert game.advice(0)["type"] == "swap"
    with pytest.raises(ValueError, match="no move"):
        game.apply(0, {"type": "ready"}).advice(0)


def test_bad_input_names_its_cause():
    game = Game.new(2, seed=1)
    for advised_seats in ([0, 1], [2]):
        with pytest.raises(ValueError, match="advised_seats"):
            env(2, advised_seats=advised_seats)
    with pytest.raises(ValueError, match="spectator"):
        encode(game.view(None))
    with pytest.raises(ValueError, match="lobby"):
        encode(game.view(0) | {"status": "lobby"})
    with pytest.raises(ValueError, match=r"does not allow 1\. It allows"):
        decode(1, game.view(0))


@pytest.mark.parametrize(("column", "rules"), [(0, {}), (1, {"jokers": "burn"})])
def test_the_documented_offsets_are_true(column, rules):
    rows = re.findall(r"^\| \+?(\d+) \| \+?(\d+) \| (.+) \|$", PAGE.read_text(), re.MULTILINE)
    at = {row[2]: int(row[column]) for row in rows}
    game = Game.new(2, rules=rules, seed=1)
    while len(game.view(0)["pile"]) < 3:
        game = game.apply(game.to_act[0], game.advice(game.to_act[0]))
    seen = game.view(0)
    numbers, other = encode(seen)["observation"], seen["seats"][1]

    def offset_of(start):
        [offset] = [offset for meaning, offset in at.items() if meaning.startswith(start)]
        return offset

    def number(start, card="2", base=0):
        return numbers[base + offset_of(start) + "23456789TJQKAX".index(card[0])]

    sizes = re.search(r"block has (\d+) numbers, or (\d+)", PAGE.read_text())
    block = int(sizes.groups()[column])
    second = offset_of("a block for each seat") + block
    assert len(numbers) == second + block
    assert number("your hand", seen["you"]["hand"][0]) and number("the pile,", seen["pile"][0])
    assert number("the top card", seen["pile"][-1]) and number("the third", seen["pile"][-3])
    assert number("the rank that", seen["next_card"]["rank"])
    assert number("the cards in the stock") == seen["stock_count"]
    assert number("the face-up", other["face_up"][0][0], second)
    assert number("the size of the hand", base=second) == other["hand_count"]
    assert number("1 if the seat may", base=second) == (seen["to_act"] == [1])


def test_the_documented_action_numbers_are_true():
    assert (len(ACTIONS), len(EXTRA_CARD_ACTIONS)) == (547, 1003)
    assert EXTRA_CARD_ACTIONS[:547] == ACTIONS
    assert ACTIONS[18 + 3 * 2 + 1] == ("stack", 2, 1)
    assert ACTIONS[27 + 40 * 9 + 8 * 2] == ("play", "J", 2, 0)
    assert EXTRA_CARD_ACTIONS[547 + 32 * 9 + 8 * (6 - 5) + 1] == ("play", "J", 6, 1)
    assert EXTRA_CARD_ACTIONS[963 + 8 * 2] == ("play", "X", 2, 0)


@pytest.mark.slow
def test_the_pages_policy_learns_and_plays_in_the_arena_and_on_a_server(stack, tmp_path):
    for code in blocks(PAGE, "python"):
        (tmp_path / re.match(r"# (\w+\.py)\n", code)[1]).write_text(code)
    [commands] = blocks(PAGE, "sh")
    train, measure = map(shlex.split, commands.splitlines())
    run(*train, cwd=tmp_path)
    table = run(*measure, "--games", 200, "--jobs", 1, cwd=tmp_path)
    assert float(re.search(r"trained:choose +([\d.]+)%", table)[1]) > 30
    online = (
        "from palace_client import *; from trained import choose, on_end; client = Client();"
        "client.sign_up('Policy', bot=True); client.create_game(computers=['medium'], seed=3);"
        "run_bot(client, choose, on_end=lambda view: print(view['status']))"
    )
    assert run("python", "-c", online, env=activated(url=stack.url), cwd=tmp_path) == "finished\n"

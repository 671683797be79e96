"""`palace_rules`, against the server's own views."""

import pickle
import subprocess
import sys
from random import Random

import pytest
from palace_rules import Game, IllegalMove
from palace_rules.env import PalaceEnv, env
from pettingzoo.test import api_test, seed_test

from app.bots.training import any_rules
from app.domain.events import Moved
from app.domain.rules.options import Rules
from app.service.ids import new_secrets
from app.service.views import view
from tests.clients.programs import blocks, run
from tests.stored.test_formats import as_far_as
from tests.support.contract import ROOT
from tests.support.random_play import all_cards, random_game

HOME = ROOT / "app/domain/rules"


def side_by_side(seed):
    """Each change of a random table, with the library's game after the same moves."""
    game = None
    for change in random_game(Random(seed)):
        table, first = change.table, change.events[0]
        if isinstance(first, Moved):
            game = game.apply(first.seat, first.move.as_dict())
        else:
            game = Game.new(
                len(table.chairs), rules=table.terms.rules._asdict(), deck=table.secrets.deck
            )
        yield change, game
        if table.game.moves_played > 200:
            return


@pytest.mark.parametrize("seed", range(10))
def test_views_and_events_are_the_servers(seed):
    for change, game in side_by_side(seed):
        for seat in (None, seed % 2):
            served, own = view(change.table, seat, {}, change.timed_events), game.view(seat)
            served["events"] = [each for each in served["events"] if each["type"] != "joined"]
            assert as_far_as(own, served) == own
            assert len(own["events"]) == len(served["events"])


@pytest.mark.parametrize("seed", range(12))
def test_a_game_from_a_view_agrees_with_all_that_was_seen(seed):
    told, picked_up, dice = [], {}, Random(seed)
    for change, game in side_by_side(seed):
        served = view(change.table, 0, {}, change.timed_events)
        told += served["events"]
        for event in served["events"]:
            picked_up |= (
                dict.fromkeys(event["cards"], event["seat"]) if event["type"] == "picked_up" else {}
            )
        truth = change.table.game
        for events in (told, told[-7:], None):
            imagined = Game.from_view(served, events=events, rng=dice)
            assert imagined.view(0) == game.view(0) | {"events": []}
            assert sorted(all_cards(imagined._game)) == sorted(all_cards(truth))
        whole = Game.from_view(served, events=told, rng=dice)._game
        assert whole.burned == truth.burned
        for card, seat in picked_up.items():
            assert (card in whole.seats[seat].hand) == (card in truth.seats[seat].hand)


def test_a_seat_that_was_stuck_is_given_no_card_that_would_have_fitted():
    game, told = Game.new(2, seed=3, rules={"chance": False}), []
    while True:
        told, before, seat = told + game.view(None)["events"], game, game.to_act[0]
        game = game.apply(seat, game.legal_moves(seat)[0])
        if game.events[0]["move"]["type"] == "pickup":
            break
    told += game.view(None)["events"]
    hidden = set()
    for seed in range(50):
        imagined = Game.from_view(game.view(None), events=told, rng=Random(seed))
        hidden |= set(imagined.view(seat)["you"]["hand"]) - set(before.view(None)["pile"])
    lowest = "23456789TJQKA".index(before.view(None)["next_card"]["rank"])
    assert len(hidden) > 3
    assert {card[0] for card in hidden} <= set("23456789TJQKA"[1:lowest]) - {"T"}


def test_a_seed_deals_as_on_the_server_and_bad_input_names_its_cause():
    game = Game.new(2, preset=" Classic", seed=7)
    assert (
        game
        == Game.new(2, preset="classic", deck=new_secrets(Rules(), 7).deck)
        == pickle.loads(pickle.dumps(game))
    )
    for move, code in [
        ({"type": "pickup"}, "move_not_allowed"),
        ({"type": "play"}, "invalid_request"),
        (None, "invalid_request"),
    ]:
        with pytest.raises(IllegalMove) as raised:
            game.apply(0, move)
        assert raised.value.code == code
    for wrong, cause in [
        ({"preset": "poker"}, "preset"),
        ({"rules": {"jokers": 1}}, "jokers"),
        ({"rules": {"skip_rank": 10}}, "one effect"),
        ({"deck": ["2C"] * 52}, "2C is named twice"),
        ({"deck": ["2C"] * 54}, "call for 52"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Game.new(2, **wrong)


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice against observations with a mask
@pytest.mark.parametrize("seat_count", [2, 3, 5])
def test_the_environment_passes_pettingzoos_own_tests(seat_count):
    rules = any_rules(Random(seat_count))._asdict()
    api_test(env(seat_count, rules=rules), num_cycles=60)
    seed_test(lambda: env(seat_count, rules=rules), num_cycles=60)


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


def test_the_readmes_examples_run():
    playing, learning = blocks(HOME / "README.md", "python")
    assert run("python", "-c", f"{playing}\n{learning}").startswith("finished {'winner'")


@pytest.mark.installs
@pytest.mark.parametrize(
    "source", [str(HOME), f"git+{ROOT.as_uri()}#subdirectory=app/domain/rules"]
)
def test_it_installs_by_itself(source, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--target", tmp_path, source], check=True
    )
    assert {path.name for path in tmp_path.iterdir()} == {
        "palace_rules",
        "palace_rules-1.2.0.dist-info",
    }
    assert (tmp_path / "palace_rules/py.typed").exists()
    example = blocks(HOME / "README.md", "python")[0]
    subprocess.run([sys.executable, "-S", "-c", example], cwd=tmp_path, check=True)

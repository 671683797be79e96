"""The worker's side, called in this process against a real Redis so that it can be stepped."""

import json
import zlib

import pytest

from app.bots import levels
from app.domain.rules.advice import plain_advice
from app.domain.rules.moves import PICKUP
from app.service import chores
from app.service.counters import Counters
from app.settings import Settings
from app.store import Store
from app.store.jobs import SLOW, TURNS, URGENT, GameJob
from tests.support.decks import KNOWN, play
from tests.support.people import Person, at, seated
from tests.support.servers import Stack, eventually


@pytest.fixture(scope="module")
def unstaffed():
    with Stack() as stack:
        yield stack.start(workers=0)


@pytest.fixture
def store(unstaffed):
    unstaffed.redis.flushall()
    return Store(Settings(redis_url=unstaffed.redis_url))


@pytest.fixture
def ada(unstaffed, store):
    return Person(unstaffed.url)


def computer_to_move(person, level="medium"):
    return person.move(person.create(computers=[level], **KNOWN), play("3C"))


def test_a_job_that_runs_twice_moves_once(store, ada):
    game = computer_to_move(ada)
    for _ in range(2):
        chores.attend(store, GameJob(game["id"], game["version"], TURNS), Counters())
    assert ada.look(game)["pile"] == ["3C", "4C"]


def test_someone_who_keeps_leaving_and_coming_back_cannot_hold_up_a_turn(
    unstaffed, store, ada, monkeypatch
):
    bo = Person(unstaffed.url)
    game = seated(ada, bo, seat_count=3, computers=["hard"], **KNOWN)
    ada.move(game, play("3C"))
    version = bo.move(game, play("4C"))["version"]

    def fidget():
        bo.post(at(game, "leave")), bo.post(at(game, "reclaim"))

    def think_while_he_fidgets(level, sight, history, dice):
        fidget()
        return plain_advice(sight)

    monkeypatch.setattr(levels, "choose", think_while_he_fidgets)
    fidget()
    chores.attend(store, GameJob(game["id"], version, TURNS), Counters())  # not that queue's work
    assert ada.look(game)["moves_played"] == 2
    chores.attend(store, GameJob(game["id"], version, SLOW), Counters())
    assert ada.look(game)["moves_played"] == 3


def crash(*_):
    raise KeyError("9C")


def think_for_ever(*_):
    while True:
        pass


@pytest.mark.parametrize("player", [crash, think_for_ever, lambda *_: PICKUP])
def test_a_computer_that_fails_makes_the_plain_move(store, ada, player, monkeypatch, capsys):
    monkeypatch.setattr(levels, "choose", player)
    game, counters = computer_to_move(ada, "hard"), Counters()
    chores.attend(store, GameJob(game["id"], game["version"], SLOW), counters)
    assert ada.look(game)["pile"] == ["3C", "4C"]
    assert counters.take()["computer_faults"] == 1
    logged = capsys.readouterr().err
    assert json.loads(logged)["event"] == "computer_failed"
    assert "9C" not in logged


def test_under_a_backlog_neither_kind_of_turn_starves(new_stack):
    stack = new_stack().start(workers=0)
    ada = Person(stack.url)
    levels_by_game = {
        computer_to_move(ada, each)["id"]: each for each in ["hard"] * 20 + ["medium"] * 20
    }
    cursor = ada.inbox()["cursor"]
    stack.add_worker()
    items = eventually(lambda: (news := ada.inbox(since=cursor)["items"])[39:] and news, 120)
    served = [levels_by_game[item["game_id"]] for item in items]
    assert set(served[:20]) == {"hard", "medium"}


def test_work_is_queued_by_urgency_as_json_and_only_once(unstaffed, store, ada):
    games = {SLOW: computer_to_move(ada, "hard"), TURNS: computer_to_move(ada)}
    games[URGENT] = ada.post(at(ada.create(computers=["easy"]), "leave"))
    eventually(lambda: store.jobs.health().overdue == 3)
    assert store.jobs.sweep("test") == 3
    for lane, game in games.items():
        (job,) = unstaffed.redis.lrange(f"rq:queue:{lane}", 0, -1)
        data = unstaffed.redis.execute_command("HGET", f"rq:job:{job}", "data", NEVER_DECODE=True)
        assert job == f"{game['id']}-{game['version']}"
        assert json.loads(zlib.decompress(data)) == ["app.workers.jobs.attend", None, [], {}]
    assert store.jobs.sweep("test") == 0

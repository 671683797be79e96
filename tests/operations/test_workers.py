"""The worker's side, called in this process against a real Redis so that it can be stepped."""

import json
import zlib

import pytest

from app.bots import levels
from app.domain.moves import PICKUP
from app.service import chores
from app.service.palace import Palace
from app.service.stats import Tally
from app.settings import Settings
from app.store.work import LANES, SLOW, TURNS, URGENT
from tests.support.decks import KNOWN, play
from tests.support.people import Person, at
from tests.support.servers import Stack, eventually


@pytest.fixture(scope="module")
def unstaffed():
    with Stack() as stack:
        yield stack.start(workers=0)


@pytest.fixture
def palace(unstaffed):
    unstaffed.redis.flushall()
    return Palace(Settings(redis_url=unstaffed.redis_url))


@pytest.fixture
def ada(unstaffed, palace):
    return Person(unstaffed.url)


def computer_to_move(person, level="medium"):
    return person.move(person.create(computers=[level], **KNOWN), play("3C"))


def test_a_job_that_runs_twice_moves_once(palace, ada):
    game = computer_to_move(ada)
    for _ in range(2):
        chores.attend(palace, game["id"], game["version"], Tally())
    assert ada.look(game)["pile"] == ["3C", "4C"]


def crash(*_):
    raise KeyError("9C")


def think_for_ever(*_):
    while True:
        pass


@pytest.mark.parametrize("player", [crash, think_for_ever, lambda *_: PICKUP])
def test_a_computer_that_fails_makes_the_plain_move(palace, ada, player, monkeypatch, capsys):
    monkeypatch.setattr(levels, "choose", player)
    game, tally = computer_to_move(ada, "hard"), Tally()
    chores.attend(palace, game["id"], game["version"], tally)
    assert ada.look(game)["pile"] == ["3C", "4C"]
    assert tally.take()["computer_faults"] == 1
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


def test_work_is_queued_by_urgency_as_json_and_only_once(unstaffed, palace, ada):
    games = {SLOW: computer_to_move(ada, "hard"), TURNS: computer_to_move(ada)}
    games[URGENT] = ada.post(at(ada.create(computers=["easy"]), "leave"))
    eventually(lambda: palace.work.health().overdue == 3)
    assert palace.work.sweep("test") == 3
    assert LANES == (URGENT, TURNS, SLOW)
    for lane, game in games.items():
        (job,) = unstaffed.redis.lrange(f"rq:queue:{lane}", 0, -1)
        data = unstaffed.redis.execute_command("HGET", f"rq:job:{job}", "data", NEVER_DECODE=True)
        assert job == f"{game['id']}-{game['version']}"
        assert json.loads(zlib.decompress(data)) == ["app.workers.jobs.attend", None, [], {}]
    assert palace.work.sweep("test") == 0

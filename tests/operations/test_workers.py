"""The worker's side, called in this process against a real Redis so that it can be stepped."""

import json
import signal
import sys
import zlib

import pytest

from app.bots import levels
from app.domain.rules.moves import PICKUP
from app.service.work import chores
from app.service.work.counters import Counters
from app.settings import Settings
from app.store import Store
from tests.support.decks import KNOWN, play
from tests.support.filling import store_games
from tests.support.people import Person, Visitor, metric, seated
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


def one_round(store, counters=None):
    claims = store.schedule.claim("test").claims
    chores.attend(store, claims, counters or Counters())
    return claims


def test_a_turn_that_is_taken_twice_moves_once(store, ada):
    game = computer_to_move(ada)
    chores.attend(store, one_round(store), Counters())
    assert ada.look(game)["pile"] == ["3C", "4C"]


def crash(*_):
    raise KeyError("9C")


def think_for_ever(*_):
    while True:
        pass


@pytest.mark.parametrize("player", [crash, think_for_ever, lambda *_: PICKUP])
def test_a_computer_that_fails_makes_the_plain_move(store, ada, player, monkeypatch, capsys):
    monkeypatch.setattr(levels, "choose", player)
    game, counters = computer_to_move(ada, "hard"), Counters()
    one_round(store, counters)
    assert ada.look(game)["pile"] == ["3C", "4C"]
    assert counters.take()["computer_faults"] == 1
    logged = capsys.readouterr().err
    assert json.loads(logged)["event"] == "computer_failed"
    assert "9C" not in logged


def test_one_job_of_plain_json_is_queued_for_any_number_of_turns(unstaffed, store, ada):
    games = [computer_to_move(ada) for _ in range(5)]
    (job,) = unstaffed.redis.lrange("rq:queue:palace", 0, -1)
    data = unstaffed.redis.execute_command("HGET", f"rq:job:{job}", "data", NEVER_DECODE=True)
    assert json.loads(zlib.decompress(data)) == ["app.workers.jobs.drain", None, [], {}]
    assert {claim.game_id for claim in one_round(store)} == {game["id"] for game in games}
    assert one_round(store) == []


@pytest.mark.parametrize(("level", "crowd", "rounds"), [("hard", 30, 2), ("medium", 120, 1)])
def test_a_bystander_does_not_wait_behind_a_busy_account(
    unstaffed, store, ada, level, crowd, rounds
):
    for _ in range(crowd):
        computer_to_move(ada, level)
    bo = Person(unstaffed.url)
    game = computer_to_move(bo, level)
    for _ in range(rounds):
        one_round(store)
    assert bo.look(game)["to_act"] == [0]
    assert sum(store.schedule.backlog().waiting.values()) > crowd / 2


def test_a_backlog_shows_holds_up_no_turn_or_clock_and_drains(new_stack):
    stack = new_stack().start(workers=0)
    store_games(stack, 4000, days_old=15)
    ada, bo = Person(stack.url), Person(stack.url)
    clocked, game = seated(ada, bo, turn_seconds=1, **KNOWN), computer_to_move(ada)

    def gauge(name):
        return metric(ada.send("GET", "/metrics").text, f"palace_{name}")

    eventually(lambda: gauge("overdue_games") == 4002)
    assert gauge('queue_depth{queue="palace-expiry"}') == 4000
    assert gauge("overdue_seconds") >= 86_400
    Store(Settings(redis_url=stack.redis_url)).jobs.heartbeat("test")
    assert ada.get("/readyz")["backlog"] == 4002

    stack.add_worker()
    assert ada.look(game, wait=50)["to_act"] == [0]
    assert ada.look(clocked, since=clocked["version"], wait=20)["moves_played"]
    assert gauge("games_stored") > 2000
    eventually(lambda: gauge("games_stored") == 2, 60)


# Key stretching stands in for compiled code: it burns CPU, lets other threads run, ignores signals.
HANGING_WORKER = """
import hashlib
from app.bots import hard, search
from app.cli.main import main
search.warm_up = lambda: None
hard.choose = lambda *_: hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)
main(["worker"])
"""


@pytest.mark.drills
def test_a_worker_that_hangs_in_compiled_code_dies_and_its_game_goes_on(new_stack):
    stack = new_stack().start(workers=0)
    ada = Person(stack.url)
    game = computer_to_move(ada, "hard")
    workers = [stack.run(sys.executable, "-c", HANGING_WORKER) for _ in range(3)]
    assert ada.look(game, wait=50)["pile"] == ["3C", "4C"]
    eventually(lambda: [each.popen.poll() for each in workers].count(-signal.SIGVTALRM) == 2)
    eventually(lambda: ada.get("/readyz")["workers"] == 1)


@pytest.mark.drills
def test_a_worker_that_is_stuck_without_using_cpu_does_not_count_as_alive(new_stack):
    stack = new_stack().start(workers=0)
    stack.run(
        sys.executable,
        "-c",
        HANGING_WORKER.replace("hashlib.pb", "__import__('time').sleep(25) or hashlib.pb"),
    )
    eventually(lambda: Visitor(stack.url).send("GET", "/readyz").is_success)
    computer_to_move(Person(stack.url), "hard")
    eventually(lambda: Visitor(stack.url).send("GET", "/readyz").is_error, 20)


def test_a_worker_has_no_listener_of_rq_to_wait_for_when_it_stops(new_stack):
    stack = new_stack().start()
    eventually(lambda: any(each["cmd"].startswith("bl") for each in stack.redis.client_list()))
    assert stack.redis.pubsub_channels("rq:*") == []
    assert stack.workers[0].terminate() == 0

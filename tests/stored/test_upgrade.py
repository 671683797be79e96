"""From each earlier release to this one, with work in progress."""

import json

import pytest

from tests.support.commands import said
from tests.support.decks import KNOWN, computer_to_move, play
from tests.support.people import (
    Person,
    Visitor,
    at,
    metric,
    play_together,
    seated,
    types,
)
from tests.support.revisions import FORMAT_1, FORMAT_2, checkout
from tests.support.servers import eventually
from tests.support.sites import Backend, Receiver, path_of

pytestmark = pytest.mark.drills


def test_from_1_0_games_go_on_and_the_jobs_that_were_left_queued_do_no_harm(new_stack):
    stack = new_stack(code=checkout(FORMAT_1)).start(workers=0)
    ada, bo = (Person(stack.url, checked=False) for _ in "ab")
    duel = seated(ada, bo, **KNOWN)
    before = ada.move(duel, play("3C", seq=0), since=0)
    waiting = [ada.create(computers=[level], **KNOWN) for level in ("medium", "hard")]
    for game in waiting:
        ada.move(game, play("3C"))
    clocked = seated(ada, bo, turn_seconds=1, **KNOWN)
    request = {"headers": {"Idempotency-Key": "once"}}
    lobby = ada.post("/v1/games", {"preset": "classic"}, **request)
    waiting_for_a_match = ada.post("/v1/games/quick")
    cursor = ada.inbox()["cursor"]
    assert stack.redis.hget(f"palace:game:{duel['id']}", "format") == "1"
    assert len(stack.redis.keys("rq:job:*")) == 2

    stack.code = None
    old_server, new_server = stack.apis[0], stack.add_api()
    worker = stack.add_worker()
    eventually(lambda: Visitor(new_server.url).send("GET", "/readyz").is_success, 120)
    ada, bo, laggard = *(Person.known_by(new_server.url, each.token) for each in (ada, bo)), ada

    assert ada.move(duel, play("3C", seq=0), since=0)["version"] == before["version"]
    assert ada.post("/v1/games", {"preset": "classic"}, **request)["id"] == lobby["id"]
    assert [ada.look(game, wait=20)["to_act"] for game in waiting] == [[0], [0]]
    eventually(lambda: "move" in types(ada.look(clocked, since=0)["events"]))

    # Until it is replaced, an old server asks for patience with a game that a new one has changed.
    assert laggard.refusal("GET", at(waiting[0])) == (503, "unavailable")
    assert laggard.look(lobby)["status"] == "lobby"
    assert "your_turn" in types(laggard.inbox(since=cursor)["items"])
    old_server.terminate()

    assert play_together(duel, ada, bo)["status"] == "finished"
    events = ada.look(duel, since=0)["events"]
    assert [event["n"] for event in events] == list(range(1, len(events) + 1))
    assert types(events[: before["version"]]) == types(before["events"])
    assert "job_failed" not in worker.output()
    assert not stack.redis.exists("palace:due", "rq:queue:palace-turns")
    assert metric(ada.send("GET", "/metrics").text, "palace_games_stored") == 6
    eventually(lambda: metric(ada.send("GET", "/metrics").text, "palace_players") == 2)
    assert bo.post("/v1/games/quick")["id"] == waiting_for_a_match["id"]


def test_from_1_1_games_hints_reviews_and_webhooks_go_on_and_the_migration_ends(new_stack, later):
    old_code = checkout(FORMAT_2)
    stack = new_stack(code=old_code).start()
    old_server, is_broken = stack.apis[0], True
    hook = Receiver(lambda _, count: 500 if count and is_broken else 204)
    create = ("sites", "create", "Club", "--webhook", hook.url)
    made = json.loads(said(*create, env={"PYTHONPATH": str(old_code)}, **stack.settings))
    site, ada, bo = Backend(stack, made=made), *(Person(stack.url, checked=False) for _ in "ab")
    site.checked = False
    site.call("PUT", path_of("u"), {"name": "U"})
    for _ in range(3):
        site.post("/v1/site/games", {"seats": [{"external_id": "u"}, {"computer": "easy"}]})
    eventually(lambda: hook.numbers[:2] == [1, 2])
    reviewed = ada.play_out(ada.create(computers=["easy"], seed=1))
    ada.get(at(reviewed, "review"))
    eventually(lambda: int(stack.redis.hget(f"palace:game:{reviewed['id']}", "reviewed:0")))
    stack.workers[0].kill()

    hinted = ada.create(computers=["easy"], **KNOWN)
    later(ada.send, "POST", at(hinted, "hint"))
    eventually(lambda: stack.redis.zscore("palace:ready:slow", f"{hinted['id']}:hint:0"))
    thinking = [computer_to_move(ada, level) for level in ("medium", "hard")]
    clocked = seated(ada, bo, turn_seconds=1, **KNOWN)
    uncounted = bo.post(at(bo.create(computers=["easy"]), "leave"))
    matched = bo.post("/v1/games/quick", {"computer_after_seconds": 1})

    stack.code, is_broken = None, False
    new_server, worker = stack.add_api(), stack.add_worker()
    eventually(lambda: Visitor(new_server.url).send("GET", "/readyz").is_success, 120)
    ada, bo, laggard = *(Person.known_by(new_server.url, each.token) for each in (ada, bo)), ada
    assert [ada.look(game, wait=20)["to_act"] for game in thinking] == [[0], [0]]
    eventually(lambda: "move" in types(ada.look(clocked, since=0)["events"]))
    assert bo.look(matched, wait=20)["seats"][1]["computer"]
    eventually(lambda: uncounted["id"] in str(bo.get("/v1/players/me/results")))
    eventually(lambda: stack.redis.hexists(f"palace:game:{hinted['id']}", "hint:0"))
    assert ada.post(at(hinted, "hint"))["move"]["seq"] == 0
    numbers = [each["n"] for each in ada.get(at(reviewed, "review"), wait=50)["decisions"]]
    assert len(numbers) > 5 and numbers == sorted(set(numbers))
    eventually(lambda: hook.numbers[-1] == 3)
    assert hook.numbers == sorted(hook.numbers) and hook.numbers.count(1) == 1
    hook.shutdown()

    # A game that an old server starts during the upgrade is picked up too.
    assert ada.look(computer_to_move(laggard), wait=20)["to_act"] == [0]
    old_server.terminate()

    def is_done_once_ten_minutes_have_passed():
        if progress := stack.redis.get("palace:migration"):
            cursor, scan_began_at, _ = json.loads(progress)
            shortened = json.dumps([cursor, scan_began_at, scan_began_at + 1])
            stack.redis.set("palace:migration", shortened, xx=True)
        return stack.redis.get("palace:format") == "3"

    eventually(is_done_once_ten_minutes_have_passed)
    assert not stack.redis.hexists("palace:tasks", "migrate::")
    assert stack.redis.keys("palace:ready:*") + stack.redis.keys("palace:shares:*") == []
    assert "job_failed" not in worker.output()

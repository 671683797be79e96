"""From the release that stored format 1 to this one, with games in play."""

from tests.support.decks import KNOWN, play
from tests.support.people import Person, Visitor, at, metric, play_together, seated, types
from tests.support.revisions import FORMAT_1, checkout
from tests.support.servers import eventually


def test_games_go_on_and_the_jobs_that_were_left_queued_do_no_harm(new_stack):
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
    assert not stack.redis.exists("palace:due", "palace:adopted", "rq:queue:palace-turns")
    assert metric(ada.send("GET", "/metrics").text, "palace_games_stored") == 5

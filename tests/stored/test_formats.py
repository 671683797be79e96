"""What any release has stored opens whole in this one."""

import gzip
import json
from functools import partial
from pathlib import Path

import pytest

from app.domain.table import STATUSES
from app.settings import Settings
from app.store import Store
from app.store.formats.codec import FORMAT
from tests.support.decks import KNOWN, play
from tests.support.people import Person, at, metric, play_together
from tests.support.servers import contents, eventually
from tests.support.sites import Backend, path_of
from tests.support.tournaments import finished, game_of, in_round, points_by_player

DUMPS = sorted(Path(__file__).parent.glob("format-*.json.gz"))
FOR_EVER = dict.fromkeys(
    (f"{each}_ttl_seconds" for each in ("lobby", "idle", "ended", "unplayed", "tournament")),
    10**9 - 1,
)


def restore(redis, keys):
    for key, (kind, value) in keys.items():
        if kind == "string":
            redis.set(key, value)
        elif kind == "hash":
            redis.hset(
                key, mapping={k: v.encode(errors="surrogateescape") for k, v in value.items()}
            )
        elif kind == "list":
            redis.rpush(key, *value)
        elif kind == "set":
            redis.sadd(key, *value)
        else:
            redis.zadd(key, value)


def as_far_as(then, now):
    """Today's reply without the fields that have been added since."""
    if isinstance(then, dict) and "accuracy" in then:
        # Accuracy is not stored. It is computed from the stored decisions by today's formula.
        assert 0 <= now["accuracy"] <= 100
        now = now | {"accuracy": then["accuracy"]}
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [as_far_as(*pair) for pair in zip(then, now, strict=True)]
    return now


def test_the_current_format_has_a_dump():
    assert f"format-{FORMAT}.json.gz" in [path.name for path in DUMPS]


@pytest.mark.parametrize("path", DUMPS, ids=lambda path: path.name)
def test_a_dump_opens_whole_and_plays_on(new_stack, path):
    dump = json.loads(gzip.decompress(path.read_bytes()))
    stack = new_stack(**FOR_EVER)
    restore(stack.redis, dump["keys"])
    stack.start()
    eventually(lambda: stack.redis.exists("palace:format", "palace:migration"))
    eventually(lambda: not any("replan" in name for name in stack.redis.hkeys("palace:tasks")))
    ada, bo, *_ = people = [Person.known_by(stack.url, each["token"]) for each in dump["people"]]
    for person, stored in zip(people, dump["people"], strict=True):
        if person.send("GET", "/v1/players/me/blocks").json().get("items"):
            # Version 1.1 still listed the waiting tables of people whom the caller had blocked.
            del stored["replies"]["/v1/games"]
        for route, then in stored["replies"].items():
            assert as_far_as(then, person.get(route)) == then

    games = {each["status"]: each for each in ada.get("/v1/players/me/games")["items"]}
    assert set(games) == set(STATUSES)
    assert bo.move(games["playing"], play("4C", seq=0))["version"] == games["playing"]["version"]
    for status in ("setup", "playing"):
        assert play_together(games[status], ada, bo)["status"] == "finished"
    assert bo.post(at(games["finished"], "rematch"))["status"] == "setup"
    assert len(ada.get(at(games["interrupted"], "replay"))["moves"]) == 1500

    if cup := dump.get("tournament"):
        loser = Person.known_by(stack.url, cup["token"])
        loser.post(at(game_of(loser, in_round(loser, cup, 2)), "resign"))
        assert sorted(points_by_player(loser, finished(loser, cup)).values()) == [0, 24]


def test_a_game_that_uses_something_from_a_later_release_is_refused_and_others_open(ada, stack):
    games = plain, option, event = [ada.create(computers=["easy"], **KNOWN) for _ in range(3)]
    state = json.loads(stack.redis.hget(f"palace:game:{option['id']}", "state"))
    assert state["terms"]["rules"] == {"swap": False, "stack": False}
    state["terms"]["rules"]["swerve_rank"] = "9"
    stack.redis.hset(f"palace:game:{option['id']}", "state", json.dumps(state))
    stack.redis.lset(f"palace:events:{event['id']}", 0, '{"type": "confetti"}')
    replies = [ada.send("GET", at(game), since=0).json() for game in games]
    assert [each.get("reason") for each in replies] == [None, *["stored_by_newer_release"] * 2]
    assert replies[0]["id"] == plain["id"]


def test_unreadable_games_are_refused_left_alone_and_do_not_stop_the_sweep(new_stack):
    stack = new_stack().start(workers=0)
    ada = Person(stack.url)
    games = [ada.move(ada.create(computers=["easy"], **KNOWN), play("3C")) for _ in range(4)]
    newer, damaged, mistyped, sound = games
    keys = [f"palace:game:{game['id']}" for game in games[:3]]
    stack.redis.hset(keys[0], "format", int(FORMAT) + 1)
    stack.redis.hset(keys[1], "state", "[1, 2")
    stack.redis.set(keys[2], "not a hash")
    stack.redis.delete(*stack.redis.keys("rq:*"))
    before = [contents(stack.redis)[key] for key in keys]

    stack.add_worker()
    stack.wait_until_ready()
    assert ada.look(sound, wait=20)["to_act"] == [0]
    eventually(lambda: metric(ada.send("GET", "/metrics").text, "palace_unreadable_games") >= 3)
    assert "newer release" in ada.send("POST", at(newer, "leave")).json()["detail"]
    for game in (damaged, mistyped):
        assert "damaged" in ada.send("GET", at(game)).json()["detail"]
    assert [each["id"] for each in ada.get("/v1/players/me/games")["items"]] == [sound["id"]]
    assert [contents(stack.redis)[key] for key in keys] == before

    stack.redis.hset(f"palace:player:{ada.id}", "format", int(FORMAT) + 1)
    assert "newer release" in ada.send("PATCH", "/v1/players/me", {"name": "x"}).json()["detail"]


def test_a_site_of_1_1_gets_its_lists_keeps_its_games_and_can_erase_a_user(new_stack):
    dump = json.loads(gzip.decompress(Path(__file__).with_name("format-2.json.gz").read_bytes()))
    stack = new_stack(**FOR_EVER)
    restore(stack.redis, dump["keys"])
    site = Backend(
        stack.start(), made={"key": dump["people"][-1]["token"], "id": "", "webhook_secret": ""}
    )
    wanted = {"status": "finished", "tag": "cup", "external_id": "üser 1"}
    (game_id,) = eventually(lambda: site.game_ids(**wanted))
    for name, value in wanted.items():
        assert site.game_ids(**{name: value}) == [game_id]
    (result,) = site.get(path_of("üser 1", "export"))["results"]
    assert result["tag"] == "cup"

    store, site_id = Store(Settings(redis_url=stack.redis_url)), site.get("/v1/site")["id"]
    oldest = partial(store.site_games.oldest_ended, site_id, keep=0, limit=9)
    assert (oldest(inherited=False), oldest(inherited=True)) == ([], [game_id])

    site.void({"id": game_id})
    profile = site.get(path_of("üser 1"))
    assert [profile[name] for name in ("games", "wins", "xp", "rating")] == [0, 0, 0, 1000]
    site.call("DELETE", path_of("üser 1"))
    eventually(lambda: "üser" not in str([site.feed(), contents(stack.redis)]))

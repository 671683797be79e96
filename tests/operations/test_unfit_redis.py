"""A Redis that cannot serve us says so: at start-up, in the log, and at /readyz."""

import json
import re
import resource

import psutil
import pytest

from app.store.redis.permissions import NEEDED
from tests.support.commands import complaint, said
from tests.support.contract import ROOT
from tests.support.decks import KNOWN, play
from tests.support.people import Person, at, parked_on, play_together, seated
from tests.support.servers import contents, eventually, free_port

pytestmark = pytest.mark.drills

MANUAL = (ROOT / "docs/operations.md").read_text()
DOCUMENTED = re.search(r"ACL SETUSER palace on >PASSWORD (.*)", MANUAL)[1].split()


def with_user(stack, *rules):
    stack.redis.execute_command("ACL", "SETUSER", "palace", "reset", "on", ">hush", *rules)
    url = stack.settings["redis_url"] = stack.redis_url.replace("//", "//palace:hush@")
    return url


def logged(process, event):
    return [
        line for line in map(json.loads, process.output().splitlines()) if line["event"] == event
    ]


def test_what_a_user_lacks_is_named_at_start_up(new_stack):
    stack = new_stack()
    for taken_away, cure in [
        (["resetchannels"], "&palace:*"),
        (["resetkeys", "~palace:*"], "`~rq:*`"),
        (["-info"], "`+info`"),
        (["-@scripting"], "`+@scripting`"),
        (["-rpush"], "`+rpush`"),
    ]:
        line = complaint("worker", redis_url=with_user(stack, *DOCUMENTED, *taken_away))
        assert cure in line and "hush" not in line


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--cluster-enabled", "yes", "--cluster-port"), "cluster mode"),
        (("--replicaof", "127.0.0.1"), "replica"),
    ],
)
def test_a_redis_of_the_wrong_kind_is_refused_at_start_up(new_stack, options, cause):
    stack = new_stack(redis_options=(*options, free_port()))
    assert cause in complaint("api", "--port", free_port(), redis_url=stack.redis_url)


@pytest.mark.parametrize("rules", [DOCUMENTED, None], ids=["documented", "just what is checked"])
def test_the_acl_is_enough_and_a_url_cannot_change_the_protocol(new_stack, later, rules, tmp_path):
    stack = new_stack(durable=True)
    checked = [*DOCUMENTED[:4], *{f"+{command.split()[0]}" for command in NEEDED}]
    url = with_user(stack, *(rules or checked))
    stack.settings["redis_url"] += "?protocol=3&decode_responses=false"
    stack.start()
    ada, bo = Person(stack.url), Person(stack.url)
    ada.befriend(bo)
    game = seated(ada, bo, seat_count=3, computers=["hard"], **KNOWN)
    waiting = later(bo.look, game, wait=50)
    parked_on(stack, 1)
    ada.move(game, play("3C"))
    assert waiting.result(20)["to_act"] == [1]
    play_together(game, ada, bo)
    (
        ada.get("/v1/leaderboard"),
        ada.get("/v1/players/me/games"),
        ada.call("DELETE", "/v1/players/me"),
    )
    assert stack.workers[0].terminate() == 0
    assert {each["object"].partition("|")[0] for each in stack.redis.acl_log()} <= {"client"}
    assert [logged(each, "redis_at_risk") for each in (*stack.apis, *stack.workers)] == [[], []]
    if rules:
        said("backup", tmp_path / "backup.rdb", redis_url=url)


def test_a_commit_that_could_not_finish_does_not_begin_and_its_cause_is_logged_once(new_stack):
    stack = new_stack(rate_limits="off", redis_options=("--maxmemory-policy", "allkeys-lru"))
    with_user(stack, *DOCUMENTED)
    api = stack.start(workers=0).apis[0]
    assert [line["advice"][:12] for line in logged(api, "redis_at_risk")] == [
        "Redis has no",
        "When full, R",
    ]
    ada, bo = Person(stack.url), Person(stack.url)
    game = seated(ada, bo, **KNOWN)
    stack.redis.set(f"palace:inbox:{bo.id}", "not a list")
    before = contents(stack.redis)
    assert ada.send("POST", at(game, "moves"), play("3C")).json()["reason"] == "record_damaged"

    stack.redis.execute_command("ACL", "SETUSER", "palace", "resetchannels")
    assert {ada.send("POST", "/v1/games").json()["reason"] for _ in range(20)} == {"redis_refuses"}
    assert ada.send("GET", "/readyz").json()["reason"] == "redis_refuses"
    assert contents(stack.redis) == before
    causes = [line["cause"] for line in logged(api, "unavailable")]
    assert 1 <= sum("PUBLISH" in cause for cause in causes) <= 2


@pytest.mark.parametrize("sync", ["always", "everysec"])
def test_on_a_full_disk_readiness_fails_without_any_other_request(new_stack, sync):
    stack = new_stack(redis_options=("--appendonly", "yes", "--appendfsync", sync)).start()
    ada = Person(stack.url)
    psutil.Process(stack.redis_server.pid).rlimit(resource.RLIMIT_FSIZE, (1, 1))
    eventually(lambda: ada.send("GET", "/readyz").status_code == 503, 10)
    assert logged(stack.apis[0], "unavailable")

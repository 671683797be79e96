"""Receivers on loopback that work, fail, hang, redirect and never stop."""

import json
import re
import time
from threading import Event

import httpx
import pytest
from standardwebhooks.webhooks import Webhook

from tests.clients.programs import activated, blocks, require, run
from tests.support.commands import said
from tests.support.contract import ROOT
from tests.support.people import Person, metric, play_together
from tests.support.servers import Process, eventually, free_port
from tests.support.sites import Backend, Receiver


@pytest.fixture
def receiver():
    made = []
    yield lambda *answer: made.append(Receiver(*answer)) or made[-1]
    for each in made:
        each.shutdown()


def with_items(site, count):
    user = site.user()
    for _ in range(count):
        site.deal(user, "easy")
    return site


def test_items_come_signed_in_order_and_again_after_a_failure_or_a_redirect(stack, receiver):
    hook = receiver(lambda _, count: {1: 500, 3: 307}.get(count, 200))
    site = with_items(Backend(stack, hook.url), 3)
    eventually(lambda: hook.numbers == [1, 2, 2, 3, 3])
    items = [Webhook(site.secret).verify(body, headers) for headers, body in hook.requests]
    assert [items[0], items[2], items[4]] == site.feed()
    assert len({headers["webhook-id"] for headers, _ in hook.requests}) == 3

    rotated = json.loads(said("sites", "rotate", site.id, **stack.settings))
    with_items(site, 1)
    headers, body = eventually(lambda: hook.requests[5:])[0]
    for secret in (site.secret, rotated["webhook_secret"]):
        assert Webhook(secret).verify(body, headers)["n"] == 4


@pytest.mark.drills
def test_bad_receivers_hold_up_no_game_and_no_other_site_and_their_lag_shows(new_stack, receiver):
    stack = new_stack().start()

    def dribbling(start):
        def answer(handler, _):
            handler.wfile.write(start)
            for _ in range(1000):
                handler.wfile.write(b"x")
                time.sleep(0.02)

        return answer

    hanging = [receiver(dribbling(b"HTTP/1.1 200 OK\r\nX: ")) for _ in range(3)]
    endless, good = receiver(dribbling(b"HTTP/1.1 200 OK\r\n\r\n")), receiver()
    urls = [f"http://127.0.0.1:{free_port()}", *(each.url for each in (*hanging, endless, good))]
    down, *_ = [with_items(Backend(stack, url), 2) for url in urls]
    eventually(lambda: good.numbers == endless.numbers == [1, 2], 10)
    ada = Person(stack.url)
    assert ada.play_out(ada.create(computers=["easy"], seed=1))["status"] == "finished"
    assert [each.numbers for each in hanging] == [[1]] * 3

    lags = [site["delivery"] for site in json.loads(said("sites", "list", **stack.settings))]
    assert [each["items_behind"] for each in lags] == [2, 2, 2, 2, 0, 0]
    assert lags[0]["last_error"].startswith("ConnectError") and lags[0]["seconds_behind"] > 0
    assert metric(ada.send("GET", "/metrics").text, "palace_webhook_behind_items") == 8
    mended = receiver()
    said("sites", "set", down.id, "--webhook", mended.url, **stack.settings)
    eventually(lambda: mended.numbers == [1, 2], 10)


@pytest.mark.drills
def test_a_delivery_outlives_a_killed_worker_and_a_killed_redis(new_stack, receiver):
    stack, killed = new_stack(durable=True).start(), Event()
    hook = receiver(lambda _, count: 204 if count != 1 or killed.wait(30) else 500)
    with_items(Backend(stack, hook.url), 3)
    eventually(lambda: hook.numbers == [1, 2])
    stack.workers[0].kill(), stack.redis_server.kill()
    killed.set()
    stack.redis_server.start(), stack.workers[0].start()
    eventually(lambda: hook.numbers == [1, 2, 2, 3], 60)


def test_the_guides_portal_seats_its_users_and_announces_turns_and_the_result(stack, tmp_path):
    require("jq")
    port, env = str(free_port()), activated(url=stack.url, redis_url=stack.redis_url)
    guide = ROOT / "docs/add-palace-to-your-site.md"
    create, start = (each.replace("8001", port) for each in blocks(guide, "sh"))
    run("bash", "-c", create, env=env, cwd=tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    portal = Process(["bash", "-c", start], tmp_path / "log", env, tmp_path)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as browser:
            eventually(lambda: browser.get("/"))
            links = [browser.get(f"/play/{user}").headers["Location"] for user in ("u1", "u2")]
            tokens, games = zip(
                *(re.search("#/site/(.*)/game/(.*)", each).groups() for each in links), strict=True
            )
            assert games[0] == games[1]
            end = play_together({"id": games[0]}, *(Person.known_by(stack.url, t) for t in tokens))
            winner = (
                end["seats"][end["result"]["winner"]]["player"]["name"]
                if end["result"]
                else "Nobody"
            )
            eventually(lambda: f"{winner} won." in browser.get("/").text)
            assert "Bo, it is your turn." in browser.get("/").text
            assert browser.post("/webhook", json={"type": "your_turn"}).status_code == 401
    finally:
        portal.kill()

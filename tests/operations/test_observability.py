import json
import re

from tests.support.people import Person, Visitor, metric


def test_logs_and_metrics_tell_what_happened_and_no_secrets(new_stack):
    stack = new_stack()
    api, worker = stack.add_api(processes=2), stack.add_worker()
    stack.wait_until_ready()
    ada = Person(api.url, '"\\n{forged}')
    game = ada.play_out(ada.create(computers=["hard"], seed=1))
    ada.send("GET", f"/v1/codes/{game['code']}", token=ada.token)
    ada.send("GET", f"/{ada.token}", headers={"X-Request-Id": ada.token})
    reply = ada.send("GET", "/v1/players/me", headers={"X-Request-Id": "mine-1"})
    assert reply.headers["X-Request-Id"] == "mine-1"
    for _ in range(20):  # each on a new connection, so that both processes get some
        Visitor(api.url).get("/v1/rules", headers={"Connection": "close"})

    page = ada.send("GET", "/metrics").text
    counts = [line for line in page.splitlines() if 'route="/v1/rules"' in line]
    assert metric("\n".join(counts), "palace_request_seconds_count") == 20
    log = api.output() + worker.output()
    (line,) = [each for each in map(json.loads, log.splitlines()) if "mine-1" in each.values()]
    assert (line["route"], line["status"], line["player_id"]) == ("/v1/players/me", 200, ada.id)
    for secret in (ada.token, game["code"], "forged"):
        assert secret not in log + page
    assert re.findall(r"\b[2-9TJQKA][CDHS]\b", log + page) == []

"""Players who retry until they are answered, and keep their own record of what was acknowledged."""

import json
import select
import time
from collections import defaultdict
from http.client import HTTPConnection, HTTPException
from random import Random
from threading import Thread

from tests.support.people import ENDINGS

GIVE_UP_SECONDS = 60
LINE_UPS = [(1, ["medium"]), (2, []), (1, ["easy", "medium"]), (2, ["easy"])] * 5 + [(1, ["hard"])]


class Retrying(Thread):
    """A client that sends each request until it is answered, and loses some replies on purpose."""

    def __init__(self, name, run):
        super().__init__(daemon=True)
        self.shared, self.dice = run, Random(f"{run.seed} {name}")
        self.waits = []  # from when to when it was kept waiting
        self.dropped, self.failure, self.connection = 0, None, None

    def ask(self, method, path, person=None, body=None, headers=None):
        headers = dict(headers or {})
        if person:
            headers["Authorization"] = f"Bearer {person['token']}"
        give_up_at = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < give_up_at:
            try:
                status, reply = self.attempt(method, path, body, headers)
            except (OSError, HTTPException):
                status, reply = 503, None
            if status < 300:
                return reply
            if status != 503:
                raise RuntimeError(f"{method} {path}: {reply}")
            self.connection.close()
            self.connection = None
            time.sleep(self.dice.uniform(0, 0.3))
        raise TimeoutError(f"{method} {path} was never answered")

    def attempt(self, method, path, body, headers):
        if self.connection is None:
            port = self.dice.choice(self.shared.stack.apis).port
            self.connection = HTTPConnection("127.0.0.1", port, timeout=30)
        self.connection.request(method, path, json.dumps(body).encode() if body else None, headers)
        if method == "POST" and self.dice.random() < 0.02:
            select.select([self.connection.sock], [], [], 30)  # the reply is here, so it is done
            self.dropped += 1
            raise ConnectionResetError
        reply = self.connection.getresponse()
        return reply.status, json.loads(reply.read())


class Table(Retrying):
    """The people at one table, who play game after game until the faults are over."""

    def __init__(self, number, run):
        super().__init__(number, run)
        self.people_count, self.computers = LINE_UPS[number % len(LINE_UPS)]
        self.people, self.games = [], []
        self.acknowledged = defaultdict(list)  # moves, by game and seat

    def run(self):
        try:
            self.people = [
                self.ask("POST", "/v1/players", body={"name": "Chaos"})
                for _ in range(self.people_count)
            ]
            while not self.shared.faults_over.is_set():
                self.play(self.open_game())
        except Exception as error:
            self.failure = repr(error)

    def open_game(self):
        fields = {
            "computers": self.computers,
            "seat_count": self.people_count + len(self.computers),
            "turn_seconds": None,
        }
        key = {"Idempotency-Key": str(len(self.games))}
        view = self.ask("POST", "/v1/games", self.people[0], fields, key)
        self.games.append(view["id"])
        for person in self.people[1:]:
            self.ask("POST", "/v1/games/join", person, {"code": view["code"]})
        return f"/v1/games/{view['id']}"

    def play(self, path):
        view = self.ask("GET", path, self.people[0])
        while view["status"] not in ENDINGS:
            seat = view["to_act"][0]
            if seat < self.people_count:
                self.shared.think(self.dice)
            began = time.monotonic()
            if seat < self.people_count:
                view = self.move(path, seat)
            else:
                view = self.wait(path, view["version"], began)
            self.waits.append((began, time.monotonic()))

    def move(self, path, seat):
        person = self.people[seat]
        view = self.ask("GET", path, person)
        if not (moves := view["you"]["legal_moves"]):
            return view
        move = self.dice.choice(moves) if self.dice.random() < 0.05 else moves[0]
        view = self.ask("POST", f"{path}/moves", person, move)
        self.acknowledged[view["id"], seat].append(move)
        return view

    def wait(self, path, version, began):
        # The long wait is on purpose: a wake-up that is missed must show as a stalled table.
        while time.monotonic() - began < GIVE_UP_SECONDS:
            view = self.ask("GET", f"{path}?since={version}&wait=20", self.people[0])
            if view["version"] > version:
                return view
        raise TimeoutError(f"{path} is stuck at version {version}")

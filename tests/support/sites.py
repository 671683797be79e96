"""A site's backend, its players, and a receiver of webhooks."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import quote
from uuid import uuid4

from app.service.sites import managing
from app.settings import Settings
from app.store import Store
from tests.support.people import Person, Visitor


def path_of(external_id, *more):
    return "/".join(["/v1/site/players", quote(external_id, safe=""), *more])


class Backend(Visitor):
    def __init__(self, stack, webhook=None, made=None):
        """The site is made in this process, unless `palace sites create` has `made` it."""
        made = made or managing.create(
            Store(Settings(redis_url=stack.redis_url)), uuid4().hex, webhook
        )
        super().__init__(stack.url, made["key"])
        self.id, self.secret = made["id"], made["webhook_secret"]

    def user(self, external_id=None, name="User", **fields):
        """A player of the site, on a device of their own."""
        external_id = external_id or uuid4().hex
        made = self.call("PUT", path_of(external_id), {"name": name, **fields})
        person = Person.known_by(self.url, self.post(path_of(external_id, "tokens"))["token"])
        person.id, person.name, person.external_id = made["id"], name, external_id
        return person

    def acting_as(self, user):
        person = Person.known_by(self.url, self.token)
        person.id, person.headers = user.id, {"Palace-Player": quote(user.external_id, safe="")}
        return person

    def deal(self, *seats, **fields):
        """A seat is a user or a computer's level."""
        seats = [
            {"computer": each} if isinstance(each, str) else {"external_id": each.external_id}
            for each in seats
        ]
        return self.post("/v1/site/games", {"seats": seats, **fields})

    def feed(self, **query):
        return self.get("/v1/site/events", **query)["items"]


class Receiver(ThreadingHTTPServer):
    """`answer` gets the handler and how many requests came before, and gives a status or None."""

    def __init__(self, answer=lambda handler, count: 204):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.requests = answer, []
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @property
    def numbers(self):
        return [json.loads(body)["n"] for _, body in self.requests]

    def handle_error(self, *_):
        """The sender hangs up on a receiver that misbehaves."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((dict(self.headers), body))
        if status := self.server.answer(self, len(self.server.requests) - 1):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    def log_message(self, *_):
        pass

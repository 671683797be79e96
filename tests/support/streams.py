"""A game's stream, read as a frontend would. Every view is checked against the spec."""

import json

import httpx

from tests.support.contract import validator
from tests.support.people import at

_http = httpx.Client(timeout=40, trust_env=False, limits=httpx.Limits(max_connections=None))


class Stream:
    def __init__(self, person, game, headers=None, **query):
        auth = {"Authorization": f"Bearer {person.token}"} if person.token else {}
        headers = auth | person.headers | (headers or {})
        request = _http.build_request(
            "GET", person.url + at(game, "stream"), params=query, headers=headers
        )
        self.reply = _http.send(request, stream=True)
        assert self.reply.is_success, self.reply.read()
        self.lines = self.reply.iter_lines()

    def __iter__(self):
        return self

    def __next__(self):
        while (line := next(self.lines)) != "event: view":
            assert line == "" or line.startswith(":")
        number, data = next(self.lines), next(self.lines)
        view = json.loads(data.removeprefix("data: "))
        validator("#/components/schemas/Game").validate(view)
        assert number == f"id: {view['version']}"
        return view

    def events_until(self, version):
        events = []
        for view in self:
            events += view["events"]
            if view["version"] >= version:
                return events
        raise EOFError

    def close(self):
        self.reply.close()

"""A loopback proxy before a real server. It records calls, and can lose or change replies."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import httpx

_PASSED_ON = ("Authorization", "Content-Type", "Idempotency-Key", "Retry-After")


@dataclass
class Call:
    method: str
    path: str
    reply: httpx.Response | None = field(default=None, repr=False)


def problem(status, code, **headers):
    body = {"status": status, "title": "No", "detail": f"Because of {code}.", "code": code}
    return httpx.Response(status, json=body, headers=headers)


def edited(reply, edit):
    body = reply.json()
    edit(body)
    return httpx.Response(reply.status_code, content=json.dumps(body), headers=_some(reply.headers))


class Proxy:
    """`meddle(call, forward)` gives the reply to send, or None to hang up instead."""

    def __init__(self, target):
        self.calls = []
        self.meddle = lambda call, forward: forward()
        self._http = httpx.Client(base_url=target, timeout=70, trust_env=False, verify=False)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self._http.close()

    def once(self, meddle):
        """Meddle with the next call only."""
        before = self.meddle

        def this_time(call, forward):
            self.meddle = before
            return meddle(call, forward)

        self.meddle = this_time
        self.calls.clear()

    def lose_next_reply(self, instead=None):
        def lose(call, forward):
            assert forward().is_success
            return instead

        self.once(lose)

    def codes(self):
        replies = [call.reply for call in self.calls if call.reply is not None]
        return [reply.json()["code"] for reply in replies if reply.is_error]

    def answer(self, method, target, headers, body):
        call = Call(method, urlsplit(target).path)
        self.calls.append(call)
        request = self._http.build_request(method, target, headers=_some(headers), content=body)
        call.reply = self.meddle(call, lambda: self._http.send(request))
        return call.reply


class _Handler(BaseHTTPRequestHandler):
    def pass_on(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.proxy.answer(self.command, self.path, self.headers, body)
        if reply is None:
            return
        self.send_response_only(reply.status_code)
        for name, value in _some(reply.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply.content)))
        self.end_headers()
        self.wfile.write(reply.content)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = pass_on


def _some(headers):
    return {name: headers[name] for name in _PASSED_ON if name in headers}

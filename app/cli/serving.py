"""`palace serve`: Redis, workers and the API under one roof."""

import os
import signal
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from time import sleep

from app.cli import checks
from app.cli.data_folder import url_of
from app.cli.private_redis import PrivateRedis, private_redis
from app.cli.supervisor import Child, stop
from app.settings import Settings

# -P keeps a folder named `app` in the current directory from being mistaken for ours.
_PYTHON = (sys.executable, "-P", "-m")
_WORKERS = 2
_API_PROCESSES = 2

_WELCOME = """\
Palace is ready at {url}
  Play in a browser:  {url}/
  Read the API:       {url}/docs
  Or sign up:         curl -s {url}/v1/players -d '{{"name": "Ada"}}'
Ctrl-C stops it. Games are kept."""


def api_command(host: str, port: int, processes: int) -> list[str]:
    return [*_PYTHON, "app.api.server", host, str(port), str(processes)]


def serve(settings: Settings, host: str, port: int, data_dir: Path) -> None:
    checks.require_free_port(host, port)
    signals: list[int] = []
    with ExitStack() as stack:
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if each != signal.SIGHUP or signal.getsignal(each) != signal.SIG_IGN:  # as under nohup
                signal.signal(each, lambda number, _: signals.append(number))
        redis: list[PrivateRedis] = []
        if not settings.redis_url:
            redis.append(stack.enter_context(private_redis(data_dir, settings.redis_memory_mb)))
            settings.redis_url = url_of(redis[0].socket)
        checks.require_redis(settings)

        environ = os.environ | {"PALACE_REDIS_URL": settings.redis_url}
        children = [Child("api", api_command(host, port, _API_PROCESSES), environ)]
        stack.callback(stop, children)
        children += [
            Child("worker", [*_PYTHON, "app.cli", "worker"], environ) for _ in range(_WORKERS)
        ]

        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        welcomed = False
        while not signals:
            for private in redis:
                private.revive()
            for child in children:
                child.revive()
            if not welcomed and (welcomed := _is_ready(reachable, port)):
                shown = f"[{reachable}]" if ":" in reachable else reachable
                print(_WELCOME.format(url=f"http://{shown}:{port}"), flush=True)
            sleep(0.2)


def _is_ready(host: str, port: int) -> bool:
    try:
        with closing(HTTPConnection(host, port, timeout=1)) as connection:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False

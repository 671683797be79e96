"""The floor: one Flask route on the service's own gunicorn, replying with ready-made bytes."""

import sys
from typing import Any

from app.api.server import Server
from app.settings import Settings


def bare_app(_: Settings) -> Any:
    from flask import Flask, Response

    app = Flask(__name__)

    @app.route("/bytes/<int:size>", methods=["GET", "POST"])
    def reply(size: int) -> Response:
        return Response(b" " * size, content_type="application/json")

    return app


if __name__ == "__main__":
    Server(bare_app, "127.0.0.1", int(sys.argv[1]), 1).run()

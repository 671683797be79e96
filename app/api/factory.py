"""Builds the Flask application."""

import json

from flask import Flask, Response

from app.api import errors
from app.api.edge import Edge
from app.api.routes import operations, pages, play, players, tables
from app.api.routing import IdConverter
from app.api.spec import Api
from app.service.palace import Palace


def create_app(palace: Palace) -> Flask:
    app, spec = _routed_app()
    app.extensions["palace"] = palace
    app.add_url_rule("/openapi.json", "spec", lambda: Response(spec, mimetype="application/json"))
    pages.register(app)
    errors.register(app)
    app.wsgi_app = Edge(app.wsgi_app)  # type: ignore[method-assign]
    return app


def openapi_text() -> str:
    return _routed_app()[1]


def _routed_app() -> tuple[Flask, str]:
    app = Flask(__name__, static_folder=None)
    app.url_map.converters["id"] = IdConverter
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    api = Api(app)
    for routes in (players, tables, play, operations):
        api.register_blueprint(routes.blueprint)
    return app, json.dumps(api.document(), indent=2, ensure_ascii=False) + "\n"

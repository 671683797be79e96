"""What a browser loads: the card table, and the API's reference."""

from pathlib import Path

from flask import Blueprint, Flask, Response, send_from_directory
from flask_swagger_ui import get_swaggerui_blueprint

_WEB = Path(__file__).parents[2] / "web"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
    " connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'"
)

_table = Blueprint("web", __name__, static_folder=_WEB / "static", static_url_path="/static")


@_table.get("/")
def index() -> Response:
    return send_from_directory(_WEB, "index.html")


@_table.after_request
def _lock_down(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def register(app: Flask) -> None:
    app.register_blueprint(_table)
    options = {"app_name": "Palace API", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", options))

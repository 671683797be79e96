"""A games portal with two users of its own, who play at Palace's browser table.

PALACE_SITE_KEY=… PALACE_WEBHOOK_SECRET=… python examples/portal.py [PORT]
"""

import os
import sys

from flask import Flask, abort, redirect, render_template_string, request
from flask.typing import ResponseReturnValue
from standardwebhooks.webhooks import Webhook, WebhookVerificationError

from palace_client import Site

USERS = {"u1": "Ada", "u2": "Bo"}  # a real portal has these in its database
PALACE_URL = os.environ.get("PALACE_URL", "http://127.0.0.1:8000").rstrip("/")
PAGE = """<h1>Portal</h1>
{% for id, name in users.items() %}<p><a href="/play/{{ id }}">Play as {{ name }}</a>{% endfor %}
<ol>{% for line in news %}<li>{{ line }}{% endfor %}</ol>"""

app = Flask(__name__)
palace = Site(PALACE_URL, os.environ["PALACE_SITE_KEY"])
webhook = Webhook(os.environ["PALACE_WEBHOOK_SECRET"])
news: dict[int, str] = {}  # keyed by the item's number, since a webhook may be delivered twice


@app.get("/")
def home() -> str:
    return render_template_string(PAGE, users=USERS, news=list(news.values()))


@app.get("/play/<user>")
def play(user: str) -> ResponseReturnValue:
    """Send a user to their game. A real portal takes the user from its session, not the URL."""
    if user not in USERS:
        abort(404)
    for external_id, name in USERS.items():
        palace.put_player(external_id, name)
    game = next(palace.as_player(user).my_games("setup", "playing"), None) or palace.create_game(
        [{"external_id": each} for each in USERS], tag="front page"
    )
    token = palace.create_token(user)["token"]
    return redirect(f"{PALACE_URL}/#/site/{token}/game/{game['id']}")


@app.post("/webhook")
def hear() -> ResponseReturnValue:
    try:
        item = webhook.verify(request.get_data(), dict(request.headers))
    except WebhookVerificationError:
        abort(401)
    if item["type"] == "your_turn":
        news[item["n"]] = f"{USERS[item['external_id']]}, it is your turn."
    elif item["type"] == "game_ended":
        winners = [USERS[seat["external_id"]] for seat in item["seats"] if seat["place"] == 1]
        news[item["n"]] = f"{winners[0] if winners else 'Nobody'} won."
    return "", 204


if __name__ == "__main__":
    app.run(port=int(sys.argv[1]) if sys.argv[1:] else 8001)

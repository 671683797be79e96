"""For whoever runs the server. These need no token and are not rate-limited."""

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST

from app.api import metrics
from app.api.routing import Blueprint, current_palace, reply
from app.api.schemas.shapes import COUNT, TEXT, Output, always
from app.domain.refusal import Refusal

blueprint = Blueprint("operations", __name__, description="Health checks and metrics.")


class Alive(Output):
    status = always(TEXT)


class Ready(Alive):
    workers = always(COUNT, "How many workers are alive.")


def check_health() -> Response:
    """Check that this process answers"""
    return reply({"status": "ok"})


def check_readiness() -> Response:
    """Check that games can be played: Redis takes writes, and a worker is alive"""
    workers = current_palace().work.health().workers
    if not workers:
        detail = "No worker is alive, so computers and clocks stand still. Start `palace worker`."
        raise Refusal("unavailable", detail, retry_after=1)
    return reply({"status": "ready", "workers": workers})


def get_metrics() -> Response:
    """Get Prometheus metrics"""
    return Response(metrics.report(current_palace()), content_type=CONTENT_TYPE_LATEST)


_TEXT_REPLY = {"description": "OK", "content": {"text/plain": {"schema": TEXT}}}

for _rule, _view, _responses in (
    ("/healthz", blueprint.response(200, Alive)(check_health), {}),
    ("/readyz", blueprint.response(200, Ready)(check_readiness), {503: "Unavailable"}),
    ("/metrics", get_metrics, {200: _TEXT_REPLY}),
):
    _doc = blueprint.doc(operationId=_view.__name__, security=[], responses=_responses)
    blueprint.add_url_rule(_rule, view_func=_doc(_view))

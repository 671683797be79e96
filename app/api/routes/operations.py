"""For whoever runs the server. These need no token and are not rate-limited."""

from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST

from app.api import metrics
from app.api.blueprint import Blueprint, current_store
from app.api.schemas import reply_fields as reply
from app.api.schemas.reply_fields import Reply
from app.api.spec import errors
from app.service.views import Json
from app.store.errors import Outage, Unavailable

blp = Blueprint("operations", __name__, description="Health checks and metrics.")


class Alive(Reply):
    status = reply.text()


class Ready(Alive):
    workers = reply.count("How many workers are alive.")
    backlog = reply.count("How many games wait for a worker. A backlog does not fail this check.")
    backlog_seconds = reply.count("For how long the workers have been behind.")


@blp.get("/healthz")
@blp.response(200, Alive)
@blp.doc(responses=errors(413))
def check_health() -> Json:
    """Check that this process answers"""
    return {"status": "ok"}


@blp.get("/readyz")
@blp.response(200, Ready)
@blp.doc(responses=errors(413, 503))
def check_readiness() -> Json:
    """Check that games can be played: Redis takes writes, and a worker is alive"""
    store = current_store()
    workers = store.jobs.health().workers
    if not workers:
        raise Unavailable(Outage.NO_WORKER)
    backlog = store.tasks.backlog()
    return {
        "status": "ready",
        "workers": workers,
        "backlog": sum(backlog.waiting.values()),
        "backlog_seconds": backlog.late_ms // 1000,
    }


@blp.get("/metrics")
@blp.response(200, {"type": "string"}, content_type="text/plain")
@blp.doc(responses=errors(413))
def get_metrics() -> Response:
    """Get Prometheus metrics"""
    return Response(metrics.report(current_store()), content_type=CONTENT_TYPE_LATEST)

"""The one job. RQ finds it by name, so queued jobs depend on this name."""

from contextvars import ContextVar

from rq import get_current_job

from app import logs
from app.service import chores
from app.service.counters import Counters
from app.store import Store
from app.store.errors import Unavailable
from app.store.jobs import GameJob

context: ContextVar[tuple[Store, Counters]] = ContextVar("context")


def attend() -> None:
    """A failed job is not retried here: the game's lease runs out, and the sweep finds it."""
    store, counters = context.get()
    job = get_current_job()
    assert job is not None
    game_id, version = job.id.split("-")
    try:
        chores.attend(store, GameJob(game_id, int(version), job.origin), counters)
    except Unavailable as error:
        logs.warning("job_cut_short", game_id=game_id, detail=error.detail)
    except Exception as error:  # kept from RQ, which would store and log the error's text
        logs.fault("job_failed", error, game_id=game_id)
        counters.add("failed_jobs")

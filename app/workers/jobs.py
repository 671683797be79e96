"""The one job. RQ finds it by name, so queued jobs depend on this name."""

from time import monotonic, sleep

from app import logs
from app.service.work import chores, expiry
from app.store.errors import Unavailable
from app.workers.shift import Shift, current

_JOB_SECONDS = 2  # then RQ gets its turn, for its heartbeat
_POLL_SECONDS = 0.005  # work gathers meanwhile, so the busier the server, the larger the batch
_LINGER_SECONDS = 0.05  # waiting this long for more work is cheaper than a new job


def drain() -> None:
    """Do all that is due. A failure is not retried here: the games' leases run out."""
    shift = current.get()
    try:
        _work_in_rounds(shift)
    except Unavailable as error:
        logs.repeating("job_cut_short", error.cause)
    except Exception as error:  # kept from RQ, which would store and log the error's text
        logs.fault("job_failed", error)
        shift.counters.add("failed_jobs")
    finally:
        shift.round_began = None


def _work_in_rounds(shift: Shift) -> None:
    """Each round takes a bounded share of every kind of work, so no backlog holds up the rest."""
    store, counters = shift.store, shift.counters
    began = worked_at = monotonic()
    is_expiring = True
    while not shift.is_ending and monotonic() - began < _JOB_SECONDS:
        shift.round_began = monotonic()
        claims, state = store.schedule.claim(shift.name)
        chores.attend(store, claims, counters)
        is_expiring = is_expiring and expiry.expire_games(store, counters)
        if claims:
            worked_at = monotonic()
        if state == "busy" or is_expiring:
            continue
        if state == "spare" or monotonic() - worked_at > _LINGER_SECONDS:
            break
        sleep(_POLL_SECONDS)
    store.schedule.go_off_call(shift.name)
    if any(store.schedule.backlog().waiting.values()):  # it came too late for the last round
        store.jobs.ring()

"""Runs claimed tasks: calls their handlers, commits, and deals with conflicts and failures."""

import asyncio
from collections.abc import Sequence

from app import logs
from app.domain.tasks import ATTEMPTS_BEFORE_FALLBACK
from app.service.tasks.counters import Counters
from app.service.tasks.handlers import HANDLERS, GameHandler, Handler, NetworkHandler
from app.service.tasks.run import TaskRun
from app.store import Store
from app.store.errors import ClaimLost, Conflict, Outage, Unavailable, Unreadable
from app.store.snapshot import Snapshot
from app.store.tasks import Claim

_RERUNS_AFTER_CONFLICT = 5


class Runner:
    def __init__(self, store: Store, counters: Counters) -> None:
        self._store, self._counters = store, counters

    def run_round(self, claims: Sequence[Claim]) -> None:
        """The fast lane's tasks are committed first, so that they do not wait for a search."""
        for lane in ("fast", "slow"):
            if in_lane := [claim for claim in claims if claim.share.lane == lane]:
                self._run_batch(in_lane, _RERUNS_AFTER_CONFLICT)

    async def run_network_task(self, claim: Claim) -> None:
        run, handler = TaskRun(self._store, claim, self._counters), HANDLERS.get(claim.task.kind)
        try:
            if not isinstance(handler, NetworkHandler):
                raise Unreadable(Outage.STORED_BY_NEWER_RELEASE)
            await handler.run(run)
            if error := self._store.commit_each([run.finished()])[0]:
                raise error
        except (Conflict, asyncio.CancelledError):  # there is news, or this worker is stopping
            again = TaskRun(self._store, run.claim, self._counters)
            again.continue_at(0)
            self._store.commit_each([again.work])
        except Exception as error:
            self._fail(run.claim, error)

    def _run_batch(self, claims: Sequence[Claim], reruns: int) -> None:
        """One round trip loads all the games, and one more makes all the commits."""
        games, runs = self._load_games(claims), []
        for claim in claims:
            run = TaskRun(self._store, claim, self._counters)
            try:
                _call_handler(run, games.get(claim.task.subject))
                runs.append(run)
            except Exception as error:
                self._fail(claim, error)
        errors = self._store.commit_each([run.finished() for run in runs])
        for run, failure in zip(runs, errors, strict=True):
            if failure is None or isinstance(failure, ClaimLost):
                continue
            if isinstance(failure, Conflict) and reruns:
                # It runs alone, since the conflict may have been with another task of this batch.
                self._run_batch([run.claim], reruns - 1)
            else:
                self._fail(run.claim, failure)

    def _load_games(self, claims: Sequence[Claim]) -> dict[str, Snapshot | Unreadable | None]:
        tasks = [claim.task for claim in claims]
        ids = [task.subject for task in tasks if isinstance(HANDLERS.get(task.kind), GameHandler)]
        since = 0 if claims[0].share.lane == "slow" else None
        return dict(zip(ids, self._store.games.load_each(ids, since), strict=True)) if ids else {}

    def _fail(self, claim: Claim, error: Exception) -> None:
        """Report a failed attempt, and schedule the next. The other tasks go on."""
        if isinstance(error, Unavailable):
            raise error  # nothing can be written now, so the leases will bring the tasks back
        task = claim.task
        subject = "game_id" if isinstance(HANDLERS.get(task.kind), GameHandler) else "subject"
        about = {"task": task.kind, subject: task.subject, "attempts": task.attempts}
        if isinstance(error, Unreadable):
            logs.warning("game_unreadable", detail=error.detail, **about)
            self._counters.add("unreadable_games")
        elif not isinstance(error, Conflict):
            logs.fault("job_failed", error, **about)
            self._counters.add("failed_jobs")
        run = TaskRun(self._store, claim, self._counters)
        run.retry_later()
        self._store.commit_each([run.work])


def _call_handler(run: TaskRun, game: Snapshot | Unreadable | None) -> None:
    handler = HANDLERS.get(run.task.kind)
    if isinstance(handler, Handler):
        handler.run(run)
    elif not isinstance(handler, GameHandler):
        raise Unreadable(Outage.STORED_BY_NEWER_RELEASE)
    elif isinstance(game, Unreadable):
        raise game
    elif game is not None:
        run.work.games.expect_unchanged(game.table)
        if handler.fallback and run.task.attempts > ATTEMPTS_BEFORE_FALLBACK:
            logs.warning("task_given_up", task=run.task.kind, game_id=game.table.id)
            handler.fallback(run, game)
        else:
            handler.run(run, game)

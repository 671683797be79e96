"""Child processes that are started again when they die, and never outlive their parent."""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from time import monotonic

from app import logs

_RESTART_SECONDS = 1
_STOP_SECONDS = 10
_PR_SET_PDEATHSIG = 1


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        environ: Mapping[str, str],
        inherits: Sequence[int] = (),
    ) -> None:
        self.name, self._command, self._environ, self._inherits = name, command, environ, inherits
        self._start()

    @property
    def age(self) -> float:
        return monotonic() - self._started_at

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def revive(self) -> None:
        if not self.running and self.age > _RESTART_SECONDS:
            logs.warning("child_restarted", child=self.name, exit_code=self._process.returncode)
            self._start()

    def _start(self) -> None:
        self._started_at = monotonic()
        self._process = subprocess.Popen(
            self._command,
            env=self._environ,
            stdin=subprocess.DEVNULL,
            pass_fds=self._inherits,
            umask=0o077,  # Redis's files hold every hidden card
            start_new_session=True,  # Ctrl-C reaches only us, so that Redis can be stopped last
            preexec_fn=_die_with_parent if sys.platform == "linux" else None,
        )


def stop(children: Sequence[Child]) -> None:
    for child in children:
        child._process.terminate()
    for child in children:
        try:
            child._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child._process.kill()
            child._process.wait()


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)

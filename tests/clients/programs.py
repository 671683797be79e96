"""Running other programs as a user would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import environment


def require(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {' and '.join(missing)} on the PATH.")


def activated(**settings):
    """The environment with this virtualenv first on the PATH, and output that is plain UTF-8."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    styling = ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE")
    others = {name: value for name, value in environment(**settings).items() if name not in styling}
    return others | {"PATH": path, "PYTHONIOENCODING": "utf-8", "no_proxy": "127.0.0.1"}


def run(*command, env=None, cwd=None, typed="", status=0):
    """All that the program printed."""
    done = subprocess.run(
        [str(word) for word in command],
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=env or activated(),
        cwd=cwd,
        encoding="utf-8",
        timeout=180,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)

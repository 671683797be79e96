"""The `palace` command, as an operator runs it."""

import subprocess

from tests.support.servers import PALACE, environment


def palace(*arguments, env=None, **settings):
    command = [PALACE, *map(str, arguments)]
    env = environment(**settings) | (env or {})
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=90)


def said(*arguments, **options):
    done = palace(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def complaint(*arguments, **options):
    done = palace(*arguments, **options)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    return line

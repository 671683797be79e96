import pytest

from tests.support.servers import Process, environment, eventually


@pytest.fixture
def serve(tmp_path):
    """Runs a `palace serve` command line until it is ready."""
    started = []

    def start(*command):
        log = tmp_path / f"{len(started)}.log"
        started.append(Process(command, log, environment(), cwd=tmp_path))
        eventually(lambda: "Palace is ready" in log.read_text(), 180)
        return started[-1]

    yield start
    for server in started:
        server.terminate()

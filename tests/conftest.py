from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.people import Person
from tests.support.servers import Stack


@pytest.fixture(scope="session")
def stack():
    """Redis, two API servers and a worker, shared by all tests that do them no harm."""
    with Stack(rate_limits="off") as shared:
        yield shared.start(apis=2)


@pytest.fixture
def new_stack():
    """Makes a stack for one test. Takes settings; call `.start()` on the result."""
    with ExitStack() as stacks:
        yield lambda **options: stacks.enter_context(Stack(**options))


@pytest.fixture
def ada(stack):
    return Person(stack.url, "Ada")


@pytest.fixture
def bo(stack):
    """He uses the other API server, so every test with him and Ada crosses processes."""
    return Person(stack.apis[1].url, "Bo")


@pytest.fixture
def cy(stack):
    return Person(stack.url, "Cy")


@pytest.fixture
def later():
    """Starts a call in the background, and gives its future."""
    pool = ThreadPoolExecutor(64)
    yield pool.submit
    pool.shutdown(wait=False)

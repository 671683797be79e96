from contextlib import ExitStack, closing

import pytest

from palace_client import Client
from tests.clients.proxy import Proxy


@pytest.fixture(autouse=True)
def _no_system_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def proxy(stack):
    with closing(Proxy(stack.url)) as before_the_stack:
        yield before_the_stack


@pytest.fixture
def sign_up():
    """Makes a client, with a new player, for the server at an address."""
    with ExitStack() as clients:

        def make(url, name="Robin", **options):
            client = clients.enter_context(Client(url, **options))
            client.sign_up(name)
            return client

        yield make


@pytest.fixture
def client(stack, sign_up):
    return sign_up(stack.url)


@pytest.fixture
def proxied(proxy, sign_up):
    return sign_up(proxy.url)

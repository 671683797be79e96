import os
import shutil
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.device import Device
from tests.web.portal import Portal

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# The address bar's pop-ups cost a second for each new window. Naming them replaces Playwright's
# own list, so the features that would use the network are named too.
UNWANTED = (
    "WebUIOmniboxPopup",
    "WebUIOmniboxAimPopup",
    "PaintHolding",
    "HttpsUpgrades",
    "AimEnabled",
    "MediaRouter",
    "OptimizationHints",
    "NetworkTimeServiceQuerying",
    "PreconnectToSearch",
)
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    f"--disable-features={','.join(UNWANTED)}",
)

expect.set_options(timeout=30_000)  # it only bounds a failing test


def browser_program():
    if named := os.environ.get("PALACE_TEST_BROWSER"):
        return shutil.which(named) or pytest.fail(f"PALACE_TEST_BROWSER: no program {named}.")
    if found := next(filter(None, map(shutil.which, BROWSERS)), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up("No browser: install Chromium or Chrome, or set PALACE_TEST_BROWSER.")


# Not for the session: Playwright runs an event loop, which would get in the way of other tests.
@pytest.fixture(scope="module")
def browser():
    program = browser_program()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def new_device(browser, stack):
    """Makes a browser with storage of its own. A script error or a CSP violation fails the test."""
    devices = []

    def make(person=None, url=None, **options):
        url = url or (person or stack).url
        devices.append(Device(browser, url, person, **options))
        return devices[-1]

    yield make
    for device in devices:
        device.context.close()
    assert [fault for device in devices for fault in device.faults] == []


@pytest.fixture
def portal(stack):
    with Portal(stack) as server:
        yield server
        server.shutdown()


@pytest.fixture
def static_server():
    """Serves a folder from an origin of its own, and gives the address."""

    def serve(folder):
        handler = partial(SimpleHTTPRequestHandler, directory=folder)
        server = servers.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        server.socket.listen(64)  # the default backlog is too short for a page of modules
        Thread(target=server.serve_forever, args=(0.02,)).start()
        servers.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}"

    with ExitStack() as servers:
        yield serve

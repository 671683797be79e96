"""Small bots for the tests of the runners."""

from concurrent.futures import Future
from threading import Thread


def advice(view):
    return view["you"]["legal_moves"][0]


def first_doing(action):
    """A bot that does something else before its first move."""
    pending = [action]

    def choose(view):
        if pending:
            pending.pop()(view)
        return advice(view)

    return choose


def in_background(call):
    """A daemon thread, so that a bot that never stops fails its test and does not hang the run."""
    future = Future()

    def work():
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    Thread(target=work, daemon=True).start()
    return future

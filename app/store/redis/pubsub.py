"""One pub/sub connection for each API process, which wakes its parked requests.

Each game and each inbox has a channel, on which a commit publishes the new version. A waiting
request says which version it has, and when it began to read it. It is woken by any newer version
that this process has heard of since then.

A message can be missed before a subscription starts, or while the connection is down. So both
events wake all of a channel's waiters, which then read again.
"""

from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any

import gevent
from gevent.event import Event
from gevent.lock import Semaphore
from redis import RedisError

from app import logs
from app.store.redis import keys
from app.store.redis.client import Client, cause_of

_LINGER_SECONDS = 10  # an unused subscription is kept this long, since players soon wait again
_RECONNECT_SECONDS = 0.25


class Channel:
    __slots__ = ("heard_at", "used_at", "version", "waiters")

    def __init__(self) -> None:
        self.version: float = 0
        self.heard_at = self.used_at = -inf
        self.waiters: dict[Event, int] = {}  # with the version that each has

    def hear(self, version: float) -> None:
        self.version, self.heard_at = version, monotonic()
        for waiter, known in self.waiters.items():
            if version > known:
                waiter.set()


class Listener:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._channels: dict[str, Channel] = {}
        self._connection: Any = None
        self._sending = Semaphore()
        self._started = False
        self.stopping = False
        self.waiters_of: dict[str, set[Event]] = {}  # by player, and by site
        self.revoked_at = -inf  # when anyone last lost their access

    def channel(self, name: str) -> Channel:
        """The channel with this name. The first call subscribes to it."""
        if not self._started:
            self._started = True
            gevent.spawn(self._listen)
            gevent.spawn(self._ping_and_tidy)
        if (channel := self._channels.get(name)) is None:
            channel = self._channels[name] = Channel()
            channel.used_at = monotonic()
            self._send("SUBSCRIBE", name)
        return channel

    def stop(self) -> None:
        """Answer every parked request now, and park no more."""
        self.stopping = True
        for channel in self._channels.values():
            for waiter in channel.waiters:
                waiter.set()

    def _listen(self) -> None:
        while True:
            try:
                self._connection = self._client.connect()
                self._send("SUBSCRIBE", keys.REVOKED, *self._channels)
                while True:
                    self._hear(self._connection.read_response())
            except Exception as error:  # whatever it was, this loop must go on
                lost, self._connection = self._connection, None
                if lost is not None:
                    logs.repeating("subscription_lost", cause_of(error))
                    lost.disconnect()
            for channel in self._channels.values():
                channel.hear(inf)
            gevent.sleep(_RECONNECT_SECONDS)

    def _hear(self, message: Any) -> None:
        if message[0] == "message" and message[1] == keys.REVOKED:
            self.revoked_at = monotonic()
            for waiter in self.waiters_of.get(message[2], ()):
                waiter.set()  # it then finds out whether its token still works
        elif message[0] in ("message", "subscribe") and (channel := self._channels.get(message[1])):
            channel.hear(int(message[2]) if message[0] == "message" else inf)

    def _ping_and_tidy(self) -> None:
        tidied_at = monotonic()
        while True:
            # The replies keep the reader from timing out, so a timeout means a dead connection.
            gevent.sleep(self._client.settings.redis_timeout_ms / 4000)
            self._send("PING")
            if monotonic() - tidied_at > _LINGER_SECONDS:
                self._drop_unused(since=tidied_at)
                tidied_at = monotonic()

    def _drop_unused(self, since: float) -> None:
        unused = [
            name
            for name, channel in self._channels.items()
            if not channel.waiters and channel.used_at < since
        ]
        for name in unused:
            del self._channels[name]
        if unused:
            self._send("UNSUBSCRIBE", *unused)

    def _send(self, *command: str) -> None:
        # A failure here also fails the reader, which then subscribes to everything again.
        with self._sending, suppress(RedisError, OSError):
            if self._connection is not None and self._connection.is_connected:
                self._connection.send_command(*command, check_health=False)

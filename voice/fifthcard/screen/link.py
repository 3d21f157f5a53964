"""A page's WebSocket. States go down it; pings and taps come up, and each gets a receipt."""

import asyncio
import contextlib
import math
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

LARGEST_MESSAGE = 4096
HEARTBEAT = 5.0


class SentTap(msgspec.Struct):
    number: int
    after: int  # The tap before it. If that one was lost, this one would land in its place.
    until: float  # On this computer's clock. A tap that comes later would surprise the performer.
    command: dict[str, Any]


class Ping(msgspec.Struct):
    page: str  # A page keeps its name from one connection to the next.
    tap: SentTap | None = None
    taps: int = 0  # How many it has had,
    at: float = -math.inf  # by this time on this computer's clock.


class Links:
    def __init__(
        self,
        view: Callable[[str], object],
        obey: Callable[[object, str, int], Awaitable[None]],
        asking: Callable[[], bool],
    ) -> None:
        self._view, self._obey, self._asking = view, obey, asking
        self._viewers: set[asyncio.Event] = set()
        self.last_taps: dict[str, int] = {}
        self.in_touch_until: dict[str, float] = {}  # Every tap up to then has been taken.
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def wake(self) -> None:
        for viewer in self._viewers:
            viewer.set()

    async def follow(self, request: web.Request, may_tap: bool) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE)
        await socket.prepare(request)
        sending = asyncio.create_task(self._send(socket, request.match_info["view"]))
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    ping = msgspec.json.decode(message.data, type=Ping)
                    await socket.send_json({"receipt": await self._receipt(ping, may_tap)})
        except (msgspec.DecodeError, ValueError, RecursionError):
            reason = b"Commands go to POST /command."
            await socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=reason)
        except ConnectionError:
            pass
        finally:
            sending.cancel()
        return socket

    async def _receipt(self, ping: Ping, may_tap: bool) -> dict[str, float]:
        """Apply a tap that is in time and in turn. Tell the page the time, and its last tap."""
        if not may_tap:
            return {"clock": time.monotonic(), "last": 0}
        async with self._turns[ping.page]:  # A page may reconnect while its tap is being taken.
            last, tap = self.last_taps.get(ping.page, 0), ping.tap
            if tap and time.monotonic() <= tap.until and tap.after == last < tap.number:
                await self._obey(tap.command, ping.page, tap.number)
                self.last_taps[ping.page] = last = tap.number
            if ping.taps == last:
                self.in_touch_until[ping.page] = ping.at
        return {"clock": time.monotonic(), "last": last, "asking": self._asking()}

    async def _send(self, socket: web.WebSocketResponse, view: str) -> None:
        """Send the whole state whenever it differs. A slow viewer simply skips ahead."""
        changed, sent = asyncio.Event(), None
        self._viewers.add(changed)
        try:
            with contextlib.suppress(ConnectionError):
                while True:
                    changed.clear()
                    if (state := self._view(view)) != sent:
                        await socket.send_json(sent := state)
                    await changed.wait()
        finally:
            self._viewers.discard(changed)

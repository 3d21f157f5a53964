"""The web server, on a thread of its own. The session only ever tells it that something changed."""

import asyncio
import contextlib
import json
import logging
import math
import secrets
import sys
import threading
import time
from collections.abc import Awaitable, Callable
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from ..session.items import Fault, Ready, Rules, Trouble
from ..session.live import Inbox
from . import network
from .commands import Refused, lessons, message_for
from .state import ScreenState

LARGEST_MESSAGE = 4096
HEARTBEAT = 5.0
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Screen:
    def __init__(self, host: str | None, port: int, rules: Rules, inbox: Inbox) -> None:
        self.state = ScreenState(rules.convention, self._changed)
        self._inbox, self._token = inbox, secrets.token_urlsafe(16)
        self._named, self._viewed = (host or "").lower(), threading.Event()
        self._viewers: set[asyncio.Event] = set()
        self._static = {
            each.name: each.read_bytes() for each in (files(__package__) / "static").iterdir()
        }

        listener = network.bound(host or network.LOOPBACK, port)
        self._port = listener.getsockname()[1]
        self._address = f"http://{network.reachable(listener)}:{self._port}/"
        if port not in (0, self._port):
            message = (
                f"Port {port} is in use or not allowed, so the screen is on port {self._port}."
            )
            inbox.put(Fault(Trouble.SCREEN, message))
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.1)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.SockSite(self._runner, listener).start())
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def announce(self) -> Ready:
        performer, classroom = (
            f"{self._address}{v}?token={self._token}" for v in ("performer", "class")
        )
        if self._named:
            import segno

            segno.make(performer).terminal(
                sys.stderr, compact=sys.stderr.encoding.startswith("utf")
            )
        return Ready(self._address, performer, classroom)

    def await_viewer(self, seconds: float | None) -> None:
        deadline = time.monotonic() + (seconds or math.inf)
        while not self._viewed.wait(0.1) and time.monotonic() < deadline:
            pass

    def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result(1)
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _changed(self) -> None:
        self._loop.call_soon_threadsafe(self._wake_viewers)

    def _wake_viewers(self) -> None:
        for viewer in self._viewers:
            viewer.set()

    def _application(self) -> web.Application:
        # A malformed request gets a 400, and must not print a traceback over the show.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
        app = web.Application(client_max_size=LARGEST_MESSAGE, middlewares=[self._guard])
        app.router.add_get("/", self._page, name="open-page")
        app.router.add_get("/static/{name}", self._asset, name="open-asset")
        app.router.add_get("/state/{view:audience}", self._follow, name="open-state")
        app.router.add_get("/{view:performer|class}", self._page)
        app.router.add_get("/state/{view:performer|class}", self._follow)
        app.router.add_get("/lesson", self._lesson)
        app.router.add_post("/command", self._command)
        return app

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse other sites and other host names. A route not named open needs the token."""
        local = request.get_extra_info("sockname", ("",))[0]
        names = ("localhost", local, f"[{local}]", self._named)
        host = request.headers.get("Host", "").lower()
        port = "" if self._port == 80 else f":{self._port}"
        if host not in (name + port for name in names if name):
            raise web.HTTPForbidden(text="Use the address that fifthcard printed.")
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text="Other sites may not use this screen.")
        is_open = (request.match_info.route.name or "").startswith("open-")
        given = request.query.get("token", "").encode(errors="replace")
        if not (is_open or secrets.compare_digest(given, self._token.encode())):
            raise web.HTTPForbidden(
                text="This needs the address, with its token, that fifthcard printed."
            )
        try:
            return await handler(request)
        except Refused as refusal:
            raise web.HTTPBadRequest(text=str(refusal), headers=HEADERS) from refusal

    def _file(self, name: str) -> web.Response:
        kind = TYPES[PurePath(name).suffix]
        return web.Response(
            body=self._static[name], content_type=kind, charset="utf-8", headers=HEADERS
        )

    async def _page(self, request: web.Request) -> web.Response:
        return self._file(f"{request.match_info.get('view', 'audience')}.html")

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._static or not name.endswith((".css", ".js")):
            raise web.HTTPNotFound
        return self._file(name)

    async def _lesson(self, request: web.Request) -> web.Response:
        name = request.query.get("convention", self.state.convention)
        if name not in self.state.conventions:
            raise Refused("There is no such convention.")
        found = lessons(request.query.get("cards", "")[:200], self.state.conventions[name])
        return web.json_response(found, headers=HEADERS)

    async def _command(self, request: web.Request) -> web.Response:
        try:
            command = json.loads(await request.read())
        except (ValueError, RecursionError) as error:
            raise Refused("The command is not valid JSON.") from error
        self._inbox.put(message_for(command, self.state.conventions))
        return web.Response(status=204)

    async def _follow(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE)
        await socket.prepare(request)
        sending = asyncio.create_task(self._send(socket, request.match_info["view"]))
        try:
            async for _ in socket:
                await socket.close(code=1003, message=b"Commands go to POST /command.")
        finally:
            sending.cancel()
        return socket

    async def _send(self, socket: web.WebSocketResponse, view: str) -> None:
        """Send the whole state whenever it differs. A slow viewer simply skips ahead."""
        changed, sent = asyncio.Event(), None
        self._viewers.add(changed)
        self._viewed.set()
        try:
            with contextlib.suppress(ConnectionError):
                while True:
                    changed.clear()
                    if (state := self.state.view(view)) != sent:
                        await socket.send_json(sent := state)
                    await changed.wait()
        finally:
            self._viewers.discard(changed)

"""The web server, on a thread of its own. The session only ever tells it that something changed."""

import asyncio
import contextlib
import json
import logging
import math
import sys
import threading
import time
from collections.abc import Awaitable, Callable

from aiohttp import web

from ..errors import cause
from ..files.journal import Journal
from ..show.faults import Fault, Trouble
from ..show.inbox import Inbox, Sent
from ..show.items import Ready
from ..show.rules import Rules
from . import network
from .commands import BadCommand, message_for
from .lessons import lesson
from .link import LARGEST_MESSAGE, Links
from .pages import HEADERS, Pages
from .pairing import Access, Pairing
from .safeguards import Safeguards
from .state import ScreenState
from .words import word

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Screen:
    def __init__(
        self, host: str | None, port: int, rules: Rules, inbox: Inbox, renew: bool = False
    ) -> None:
        self._language = language = rules.pack
        self.state = ScreenState(language, rules.convention, self._changed)
        self._inbox, self._pairing, self._pages = inbox, Pairing(renew), Pages(language)
        self._named, self._viewed = (host or "").lower(), threading.Event()
        self.safeguards = Safeguards(language, self.state.prompt)
        self._links = Links(self.state.view, self._obey, lambda: self.safeguards.asking)
        self._journal: Journal | None = None
        self._announced = asyncio.Event()

        listener = network.bound(host or network.LOOPBACK, port)
        self.port = listener.getsockname()[1]
        self._address = f"http://{network.reachable(listener)}:{self.port}/"
        self._own_address = f"http://{network.nearest(listener)}:{self.port}/"
        if port not in (0, self.port):
            self._warn("port_taken", wanted=port, port=self.port)
        try:
            self._pairing.keep()
        except OSError as error:
            self._warn("pairing_not_kept", path=self._pairing.path, cause=cause(error))
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(self._application(), access_log=None, shutdown_timeout=0.1)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.SockSite(self._runner, listener).start())
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def announce(self) -> Ready:
        """Pages wait until now, so that none sees a restarted show catching up."""
        self._loop.call_soon_threadsafe(self._announced.set)
        performer = f"{self._address}performer?token={self._pairing.control}"
        classroom = f"{self._address}class?token={self._pairing.classroom}"
        if self._named:
            import segno

            segno.make(performer).terminal(
                sys.stderr, compact=sys.stderr.encoding.startswith("utf")
            )
        projector = f"{self._own_address}?token={self._pairing.control}"
        return Ready(self._address, performer, classroom, projector)

    def keep_in(self, journal: Journal) -> None:
        """From now on, acknowledge a command only once the journal has it."""
        self._journal, self.state.show = journal, journal.name
        if journal.past:
            self._links.last_taps |= journal.past.last_taps

    def in_touch_until(self, page: str) -> float:
        return self._links.in_touch_until.get(page, -math.inf)

    def await_viewer(self, seconds: float | None) -> None:
        deadline = time.monotonic() + (seconds or math.inf)
        while not self._viewed.wait(0.1) and time.monotonic() < deadline:
            pass

    def close(self) -> None:
        with contextlib.suppress(TimeoutError):
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result(1)
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _warn(self, line: str, **values: object) -> None:
        self._inbox.put(Fault(Trouble.SCREEN, word(self._language, line, **values)))

    def _changed(self) -> None:
        self._loop.call_soon_threadsafe(self._links.wake)

    async def _obey(self, command: object, page: str | None = None, number: int = 0) -> None:
        journal, taken = self._journal, asyncio.Event()

        def acknowledge() -> None:
            if journal and page is not None:
                journal.tapped(page, number)
            self._loop.call_soon_threadsafe(taken.set)

        message = message_for(self._language, command, self.state.conventions, self.state.needs)
        self._inbox.put(Sent(message, page, acknowledge))
        if journal:
            await taken.wait()
            await asyncio.to_thread(journal.sync)

    def _application(self) -> web.Application:
        # A malformed request gets a 400, and must not print a traceback over the show.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
        app = web.Application(client_max_size=LARGEST_MESSAGE, middlewares=[self._guard])
        routes: list[tuple[Callable[[str, Handler], web.RouteDef], str, Access, Handler]] = [
            (web.get, "/", Access.AUDIENCE, self._page),
            (web.get, "/static/{name}", Access.AUDIENCE, self._asset),
            (web.get, "/state/{view:audience}", Access.AUDIENCE, self._follow),
            (web.get, "/class", Access.CLASS, self._class_page),
            (web.get, "/state/{view:class}", Access.CLASS, self._follow),
            (web.get, "/lesson", Access.CLASS, self._lesson),
            (web.get, "/{view:performer}", Access.CONTROL, self._page),
            (web.get, "/state/{view:performer}", Access.CONTROL, self._follow),
            (web.post, "/command", Access.CONTROL, self._command),
        ]
        app.add_routes(
            route(path, self._needing(access, handler)) for route, path, access, handler in routes
        )
        return app

    def _access(self, request: web.Request) -> Access:
        return self._pairing.access(request.query.get("token", ""))

    def _needing(self, access: Access, handler: Handler) -> Handler:
        async def checked(request: web.Request) -> web.StreamResponse:
            if self._access(request) < access:
                return self._pages.page("refused", status=403)
            return await handler(request)

        return checked

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Refuse other sites and other host names."""
        local = request.get_extra_info("sockname", ("",))[0]
        names = ("localhost", local, f"[{local}]", self._named)
        host = request.headers.get("Host", "").lower()
        port = "" if self.port == 80 else f":{self.port}"
        if host not in (name + port for name in names if name):
            raise web.HTTPForbidden(text=word(self._language, "other_host"))
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            raise web.HTTPForbidden(text=word(self._language, "other_site"))
        await self._announced.wait()
        try:
            return await handler(request)
        except BadCommand as refusal:
            raise web.HTTPBadRequest(text=str(refusal), headers=HEADERS) from refusal

    async def _page(self, request: web.Request) -> web.Response:
        return self._pages.page(request.match_info.get("view", "audience"))

    async def _class_page(self, request: web.Request) -> web.Response:
        return self._pages.page("class", token=self._pairing.classroom)

    async def _asset(self, request: web.Request) -> web.Response:
        return self._pages.asset(request.match_info["name"])

    async def _lesson(self, request: web.Request) -> web.Response:
        name = request.query.get("convention", self.state.convention)
        found = lesson(self._language, request.query.get("cards", ""), name, self.state.conventions)
        return web.json_response(found, headers=HEADERS)

    async def _command(self, request: web.Request) -> web.Response:
        try:
            command = json.loads(await request.read())
        except (ValueError, RecursionError) as error:
            raise BadCommand("The command is not valid JSON.") from error
        await self._obey(command)
        return web.Response(status=204)

    async def _follow(self, request: web.Request) -> web.WebSocketResponse:
        self._viewed.set()
        return await self._links.follow(request, may_tap=self._access(request) is Access.CONTROL)

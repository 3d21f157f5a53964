"""Opening the screen's pages in Chromium, and using them as a person would."""

import json
import re

import pytest
from playwright.sync_api import expect

TYPED = ("listen", "--no-microphone", "--silent", "--screen", "--screen-port", 0)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}

expect.set_options(timeout=30_000)


@pytest.fixture
def view(browser):
    """Open an address, keeping every state that it is sent and failing on any script error."""
    pages, errors = [], []

    def open_page(address, **options):
        def receive(text):
            message = json.loads(text)
            (page.receipts if "receipt" in message else page.states).append(message)

        pages.append(page := browser.new_page(**options))
        page.states, page.receipts, page.fetched = [], [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: page.fetched.append(request.url))
        page.on("websocket", lambda socket: socket.on("framereceived", receive))
        page.goto(address)
        while not page.receipts:  # Until then, a tap would be shown as not sent.
            page.wait_for_timeout(20)
        return page

    yield open_page
    for page in pages:
        assert {url.split("/")[2] for url in page.fetched} == {page.url.split("/")[2]}
        page.close()
    assert errors == []


def shows(page, label):
    expect(page.get_by_role("img", name=label, exact=True)).to_be_visible()


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{name}")).tap()


def think(page):
    """Wait so long that the next tap is no double tap."""
    page.wait_for_timeout(510)


def leave(page, name):
    """Leave a trick that is under way, by that button."""
    think(page)
    tap(page, name)
    expect(page.locator("#message")).to_have_text("Tap again to leave this trick.")
    think(page)
    tap(page, name)

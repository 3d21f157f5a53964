"""The pages' files, with the language's words put into them."""

import json
from html import escape
from importlib.resources import files
from pathlib import PurePath
from string import Template

from aiohttp import web

from fifthcard_engine import Suit
from fifthcard_engine.cards import DECK, JOKERS
from fifthcard_grammars.language import Language

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
# Older Safari does not count the page's own WebSocket as 'self'.
POLICY = "default-src 'self'; connect-src 'self' ws:; img-src data:; frame-ancestors 'none'"
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Pages:
    def __init__(self, language: Language) -> None:
        folder = files(__package__) / "static"
        self._texts = {each.name: each.read_text("utf-8") for each in folder.iterdir()}
        self._words = language.tables["pages"]
        self._texts["words.js"] = (
            f"export default {json.dumps(self._words | _card_words(language))};"
        )

    def page(self, view: str, status: int = 200, **values: str) -> web.Response:
        """Return a page, with each `$name` in it replaced by that word or value."""
        words = {name: escape(str(text)) for name, text in (self._words | values).items()}
        return _reply(Template(self._texts[f"{view}.html"]).substitute(words), ".html", status)

    def asset(self, name: str) -> web.Response:
        suffix = PurePath(name).suffix
        if name not in self._texts or suffix == ".html":
            raise web.HTTPNotFound
        return _reply(self._texts[name], suffix)


def _card_words(language: Language) -> dict[str, object]:
    def of_each_card(line: str) -> dict[str, str]:
        """An article depends on its card, and a page knows no grammar."""
        template = language.tables["pages"][line]
        return {
            str(card): language.sentence(template, card=language.card(card), position="{position}")
            for card in (*DECK, *JOKERS)
        }

    return {
        "card": language.names["card"],
        "captions": of_each_card("caption"),
        "found_captions": of_each_card("found_caption"),
        "ranks": [language.rank(rank) for rank in range(1, 14)],
        "suits": {suit: language.suit(suit) for suit in Suit},
        "colours": language.names["colours"],
        "jokers": {str(joker): language.card(joker) for joker in JOKERS},
        "coins": language.names["coins"],
    }


def _reply(text: str, suffix: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type=TYPES[suffix], headers=HEADERS)

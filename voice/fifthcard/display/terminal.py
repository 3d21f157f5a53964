"""The terminal: cards in suit colours and a live meter, or plain lines when piped."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from rich.console import Console
from rich.text import Text

from fifthcard_engine import Card, events
from fifthcard_engine.cards import Slot
from fifthcard_engine.codes import ROW
from fifthcard_engine.events import Audience, Dialogue, Event
from fifthcard_engine.pace import Abandoned, Waiting
from fifthcard_engine.programme import Programme
from fifthcard_engine.tricks.five_card import CLEAR, Show
from fifthcard_engine.tricks.five_card.events import CardHeard, Countdown, Dropped, Reveal
from fifthcard_grammars.language import ENGLISH, Language
from fifthcard_grammars.replies import Line

from ..show.faults import Fault
from ..show.items import Paused, Ready
from ..show.observer import Observer

SIGNS = str.maketrans({"C": "♣", "D": "♦", "H": "♥", "S": "♠", "T": "10"})
METER_WIDTH, METER_FLOOR = 20, -60


@cache
def console() -> Console:
    return Console(highlight=False, markup=False, emoji=False, soft_wrap=True)


def show(*parts: str | Text, style: str = "") -> None:
    """Print text as text, whatever a user has put in it."""
    line = Text.assemble(*(printable(p) if isinstance(p, str) else p for p in parts), style=style)
    if console().is_terminal:
        console().print(line)
    else:
        print(line.plain, flush=True)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def drawn(cards: Iterable[Slot]) -> Text:
    return Text(" ").join(map(_drawn, cards))


def in_full(language: Language, cards: Iterable[Slot]) -> str:
    """Name cards beside their codes, which are English: elsewhere 5C may be meant for a heart."""
    return "" if language.code == ENGLISH else f"  {language.cards(cards)}"


def echo(language: Language, typed: Sequence[Card]) -> None:
    if names := in_full(language, typed):
        show(drawn(typed), names, style="dim")


def _drawn(card: Slot) -> Text:
    if not (console().is_terminal and console().encoding.startswith("utf")):
        return Text(str(card))
    ink = "red3" if card.suit and card.suit.red else "black"
    return Text(f" {str(card).translate(SIGNS)} ", f"bold {ink} on bright_white")


class Terminal(Observer):
    def __init__(self, language: Language) -> None:
        self._language = language
        self._level: float | None = None
        self._partial = self._typed = ""
        self._places: list[tuple[Slot, float]] | None = None
        self._paused = False

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        said = " ".join(line.text for line in lines)
        reasons = self._language.tables["terminal"]["reasons"]
        match event:
            case CardHeard(position, card):
                show(f"  {position}: ", drawn([card]), in_full(self._language, [card]))
            case Dropped(position):
                self._note("dropped", position=position)
            case events.Ignored(card, reason):
                self._note("ignored", card=card, reason=reasons[reason])
            case events.Reset(reason):
                self._note("cleared", reason=reasons[reason])
            case events.Awake() | events.Held() | Waiting() | Abandoned():
                self._note(event.name)
            case events.NearMiss(phrase):
                show("  " + self._words(event.name, phrase=reasons[phrase]), style="yellow")
            case Countdown(_, seconds):
                self._note("countdown", seconds=f"{seconds:g}")
            case Reveal(shown):
                show(drawn(shown), " -> ", drawn([event.card]), "  ", Text(printable(said), "bold"))
                return
            case Fault(_, message, over):
                show(message, style="green" if over else "bold red")
                return
            case Paused(paused):
                self._paused = paused
                show(self._words(event.name), style="yellow")
            case Ready():
                self._announce(event)
        for line in lines:
            secret = line.audience is Audience.SECRET
            show(
                f"{self._words('private')} " * secret + line.text,
                style="italic" if secret else "cyan",
            )

    def stepped(self, dialogue: Dialogue) -> None:
        trick = dialogue.trick if isinstance(dialogue, Programme) else None
        self._places = trick.places() if isinstance(trick, Show) else None

    def metered(self, decibels: float, partial: str) -> None:
        self._level, self._partial = decibels, partial

    def typing(self, line: str) -> None:
        self._typed = line

    @contextmanager
    def status_line(self) -> Iterator[None]:
        from rich.live import Live

        with Live(
            get_renderable=self._status, console=console(), transient=True, refresh_per_second=10
        ):
            yield

    def _status(self) -> Text:
        status = Text(no_wrap=True, overflow="ellipsis")
        if self._paused:
            status.append(self._words("paused_mark").ljust(METER_WIDTH + 1), "yellow")
        elif self._level is not None:
            lit = max(0, round(METER_WIDTH * (1 - self._level / METER_FLOOR)))
            status.append("█" * lit, "red" if self._level > -6 else "green")
            status.append("·" * (METER_WIDTH - lit) + " ", "dim")
        if self._places is not None:
            for slot, share in self._places:
                status += drawn([slot]) + (
                    "?" if share < CLEAR or not isinstance(slot, Card) else " "
                )
            status.append(" __  " * (ROW - len(self._places)), "dim")
        status.append(f"> {printable(self._typed)}", "bold")
        return status if self._typed else status.append(self._partial[-40:], "dim")

    def _words(self, name: str, **fields: object) -> str:
        return self._language.fill(self._language.tables["terminal"][name], **fields)

    def _note(self, name: str, **fields: object) -> None:
        show("  " + self._words(name, **fields), style="dim")

    def _announce(self, ready: Ready) -> None:
        for view, address in ready.facts().items():
            show(f"{self._words(view):15} {address}")
        at_keyboard = console().is_terminal and sys.stdin.isatty()
        show(self._words("ready") + f" {self._words('keys')}" * at_keyboard, style="green")

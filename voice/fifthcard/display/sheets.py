"""Printable sheets, as self-contained web pages: the crib, and exercises with their key."""

import math
import random
from collections.abc import Iterable
from html import escape
from pathlib import Path

from fifthcard_engine import DECK, Card, Convention, Suit, arrangements
from fifthcard_engine.cards import RANK_CODES
from fifthcard_engine.cheney import ROW, working
from fifthcard_grammars import explaining
from fifthcard_grammars.language import language

from ..errors import BadInput, cause

MARK = '<meta name="generator" content="fifthcard">'
SIGNS = dict(zip(Suit, ("&clubs;", "&diams;", "&hearts;", "&spades;"), strict=True))
EXAMPLE = [Card.from_code(code) for code in ("QS", "2S", "7H", "7C", "AD")]
STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.4 Georgia, serif; max-width: 180mm; margin: auto; color: #111 }
h1 { font-size: 19pt; margin: 0; border-bottom: 2px solid }
h2 { font-size: 13pt; margin: 1em 0 .3em }
ol { margin: .3em 0 } li { margin: .25em 0; break-inside: avoid }
.card { display: inline-block; min-width: 2em; padding: .1em .2em; border: 1px solid #555;
  border-radius: .25em; font: bold 1em sans-serif; text-align: center }
.red { color: #c00 }
.beside { display: flex; gap: 14mm; align-items: center; justify-content: center }
table { border-collapse: collapse } td, th { border: 1px solid #888; padding: .25em .9em }
svg { width: 58mm; font: bold 13px sans-serif }
.exercises li { margin: 1em 0 } .key { break-before: page }
"""


def crib(convention: Convention, name: str) -> str:
    worked = working(arrangements(EXAMPLE, convention)[0].shown, convention)
    ranks = "A 2 3 &hellip; Q K" if convention.ace == "low" else "2 3 &hellip; Q K A"
    suits = " &lt; ".join(language().suit(Suit(letter)) for letter in convention.suits)
    by = (f"rank ({ranks})", f"suit ({suits})")
    first, second = by if convention.sort == "rank" else by[::-1]
    if convention.key == "sum":
        place = "at the sum of the four ranks (ace 1) modulo 4, where 0 means fourth"
    else:
        place = language().number(convention.key, nth=True)
    orders = "".join(
        f"<tr><th>+{steps}</th><td>{language().order(order)}</td></tr>"
        for steps, order in enumerate(convention.orders, 1)
    )
    arranging = (
        "Find two cards of one suit. On the clock, one lies 1 to 6 steps ahead of the other.",
        "Hide the one that is ahead. The other is the <b>key</b>.",
        f"Sort the other three into low, middle and high: by {first}, then by {second}.",
        f"Lay them in the order for the number of steps. The key goes {place}.",
    )
    reading = (
        "The key gives the suit. The order of the other three gives the steps.",
        "Count that many on from the key. After the king comes the ace.",
    )
    return _page(
        f"The five-card trick: {name}",
        f"<h2>Arranging</h2>{_list(arranging)}<h2>Reading</h2>{_list(reading)}"
        f'<h2>Clock and orders</h2><div class="beside">{_clock()}<table>{orders}</table></div>'
        f"<h2>An example</h2><p>From {_cards(EXAMPLE)} show {_cards(worked.shown)} "
        f"and hide {_cards([worked.hidden])}</p>"
        + _list(explaining.steps(language(), worked, convention)),
    )


def worksheet(convention: Convention, name: str, count: int, seed: int) -> str:
    chance, exercises, answers = random.Random(seed), [], []
    for number in range(count):
        hand = chance.sample(DECK, ROW + 1)
        ways = arrangements(hand, convention)
        if number < count / 2:
            shown, hidden = chance.choice(ways)
            exercises.append(f"{_cards(shown)} &nbsp; The hidden card is ________")
            answers.append(f"{_cards([hidden])} (+{working(shown, convention).steps})")
        else:
            exercises.append(f"{_cards(hand)} &nbsp; Show ____ ____ ____ ____ and hide ____")
            answers.append("<br>or ".join(f"{_cards(s)} hiding {_cards([h])}" for s, h in ways))
    return _page(
        f"Five-card exercises: {name}, seed {seed}",
        f'<div class="exercises">{_list(exercises)}</div>'
        f'<div class="key"><h1>Answer key</h1>{_list(answers)}</div>',
    )


def save(page: str, path: Path) -> None:
    """Write a sheet, replacing nothing but an earlier sheet."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadInput(
            f"The sheet is a web page. Name it {path.stem}.html and print it from a browser."
        )
    try:
        if path.is_file() and path.stat().st_size and MARK.encode() not in path.read_bytes()[:200]:
            raise BadInput(f"{path} exists and is not one of these sheets. Choose another name.")
        path.write_text(page, "ascii")
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {cause(error)}.") from error


def _page(title: str, body: str) -> str:
    title = escape(title).encode("ascii", "xmlcharrefreplace").decode()
    head = f'<!doctype html>\n<html lang="en"><meta charset="utf-8">{MARK}<title>{title}</title>'
    return f"{head}\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{body}\n</html>"


def _list(items: Iterable[str]) -> str:
    return "<ol>\n" + "".join(f"<li>{item}</li>\n" for item in items) + "</ol>"


def _rank(rank: int) -> str:
    return RANK_CODES[rank - 1].replace("T", "10")


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(
        f'<span class="card{" red" * card.suit.red}">{_rank(card.rank)}{SIGNS[card.suit]}</span>'
        for card in cards
    )


def _clock() -> str:
    hours = "".join(
        f'<text x="{80 * math.sin(rank * math.tau / 13):.0f}" '
        f'y="{5 - 80 * math.cos(rank * math.tau / 13):.0f}">{_rank(rank)}</text>'
        for rank in range(1, 14)
    )
    return (
        '<svg viewBox="-100 -100 200 200" text-anchor="middle" role="img" aria-label="The clock">'
        '<g fill="none" stroke="#111"><circle r="97"/>'
        f'<path d="M0-50A50 50 0 0 1 50 0m-7-10 7 10 6-11" stroke-width="2"/></g>{hours}</svg>'
    )

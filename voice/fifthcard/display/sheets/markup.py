"""What the sheets are made of. Every function here returns HTML."""

from collections.abc import Iterable
from html import escape

from fifthcard_engine import Card, Suit
from fifthcard_engine.cards import JOKERS
from fifthcard_grammars.language import Language
from fifthcard_grammars.texts import spelt

MARK = '<meta name="generator" content="fifthcard">'
SIGNS = dict(zip(Suit, ("&clubs;", "&diams;", "&hearts;", "&spades;"), strict=True))
STYLE = """
@page { margin: 14mm }
body { font: 11pt/1.4 Georgia, serif; max-width: 180mm; margin: auto; color: #111 }
h1 { font-size: 19pt; margin: 0; border-bottom: 2px solid }
h2 { font-size: 13pt; margin: 1em 0 .3em } h2, h2 + p { break-after: avoid }
ol { margin: .3em 0 } li { margin: .25em 0; break-inside: avoid }
.card { display: inline-block; min-width: 2em; padding: .1em .2em; border: 1px solid #555;
  border-radius: .25em; font: bold 1em sans-serif; text-align: center }
.red { color: #c00 }
.beside { display: flex; gap: 14mm; align-items: center; justify-content: center }
table { border-collapse: collapse } td, th { border: 1px solid #888; padding: .25em .9em }
svg { width: 58mm; font: bold 13px sans-serif }
.pupil { display: flex; gap: 3mm; margin-top: 7mm }
.line { flex: 1; border-bottom: 1px solid } .line:first-of-type { flex: 3 }
.exercises li { margin: 0; padding: .7mm 0; border-bottom: 1px dotted #aaa }
.answer { float: right; font-size: 9pt } .exercises li::after { content: ""; display: block;
  clear: both } .exercises .card { margin-top: 2.5mm }
.box { display: inline-block; width: 12mm; height: 11mm; margin: 0 1mm; border: 1px solid #555;
  border-radius: 1mm; vertical-align: middle }
.tight td, .tight th { padding: .1em .45em; text-align: center } .tight { margin: .5em auto }
.pocket { box-sizing: border-box; width: 63mm; min-height: 88mm; margin-top: 6mm; padding: 2.5mm;
  border: 1px dashed #555; border-radius: 3mm; font: 7.5pt/1.2 sans-serif }
.pocket p { margin: 0 } .pocket table { width: 100%; margin: 1.5mm 0 }
.pocket td, .pocket th { padding: .3mm 1mm; text-align: left }
.key { break-before: page }
"""


def word(language: Language, line: str, /, **markup: object) -> str:
    return language.fill(escape(language.tables["sheets"][line]), **markup)


def words(language: Language, value: object) -> str:
    """Spell out a part of a code's crib."""
    return escape(spelt(language, value))


def page(language: Language, title: str, *parts: str) -> str:
    code, body = escape(language.tables["pages"]["language"]), "\n".join(parts)
    head = f'<!doctype html>\n<html lang="{code}"><meta charset="utf-8">{MARK}'
    whole = (
        f"{head}<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{body}\n</html>"
    )
    return whole.encode("ascii", "xmlcharrefreplace").decode()  # Any pipe can carry ASCII.


def heading(language: Language, line: str) -> str:
    return f"<h2>{word(language, line)}</h2>"


def numbered(items: Iterable[str], first: int = 1) -> str:
    return f'<ol start="{first}">\n' + "".join(f"<li>{item}</li>\n" for item in items) + "</ol>"


def table(rows: Iterable[Iterable[object]], kind: str = "") -> str:
    """Each row begins with its heading."""
    lines = (
        f"<tr><th>{first}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for first, *cells in rows
    )
    return f'<table class="{kind}">{"".join(lines)}</table>'


def rank_sign(language: Language, rank: int) -> str:
    return escape(language.tables["pages"]["rank_signs"][rank - 1])


def cards(language: Language, faces: Iterable[Card | int]) -> str:
    return " ".join(_card(language, face) for face in faces)


def _card(language: Language, face: Card | int) -> str:
    if isinstance(face, int):
        return f'<span class="card">{face}</span>'
    if face in JOKERS:
        sign = word(language, "red_joker" if face.suit.red else "black_joker")
    else:
        sign = rank_sign(language, face.rank) + SIGNS[face.suit]
    return f'<span class="{"card red" if face.suit.red else "card"}">{sign}</span>'

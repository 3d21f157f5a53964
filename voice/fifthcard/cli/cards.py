"""The five-card trick at the keyboard: decode, encode and conventions."""

import json
import re
from dataclasses import asdict
from typing import Annotated

import typer

from fifthcard_engine import PRESETS, ImpossibleRow, RepeatedCard
from fifthcard_engine.codes import CODES, ROW, Code, Coin, Worked, secret_of
from fifthcard_engine.codes.cheney import Arrangement
from fifthcard_engine.codes.identify import Identity, misfits
from fifthcard_engine.codes.identify import identify as identity_of
from fifthcard_engine.tricks.five_card.events import Reveal
from fifthcard_grammars import explaining
from fifthcard_grammars.language import Language
from fifthcard_grammars.replies import Replies

from ..display.jsonlines import as_json, codes, emit
from ..display.terminal import drawn, echo, show
from ..errors import BadInput, NoAnswer
from ..files.conventions import read_rounds
from . import options as o

MOST_LISTED = 6
Cards = Annotated[list[str], typer.Argument(metavar="CARD...", show_default=False)]
Side = Annotated[
    Coin | None,
    typer.Option(case_sensitive=False, help="With the coin convention. [default: show both]"),
]
conventions = typer.Typer(invoke_without_command=True, rich_markup_mode=None)


def decode(
    context: typer.Context,
    cards: Cards,
    convention: o.Convention = None,
    deck: o.Deck = None,
    explain: o.Explain = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Name the card that four cards stand for."""
    code, pack = o.code(context), o.language(context)
    if deck and (method := code.on_numbers.get(deck)):
        _reveal_number(pack, method.working(_numbers(cards, ROW, deck)), deck, explain, json)
        return
    try:
        worked = code.working(o.cards(context, cards, ROW, code.deck))
    except RepeatedCard as error:
        raise BadInput(f"{error}. Give four different cards.") from error
    except ImpossibleRow as error:
        raise NoAnswer(f"Impossible row: {error}. Check the order and the convention.") from error
    reveal = Reveal(worked.shown, secret_of(worked))
    steps = explaining.reading(pack, worked) if explain else []
    lines = Replies(pack, code).lines(reveal)
    if json:
        emit(as_json(reveal, lines) | _explained(steps))
    else:
        said = " ".join(line.text for line in lines)
        echo(pack, worked.shown)
        show(*(f"{step}\n" for step in steps), drawn([worked.hidden]), f"  {said}")


def encode(
    context: typer.Context,
    cards: Cards,
    convention: o.Convention = None,
    coin: Side = None,
    deck: o.Deck = None,
    explain: o.Explain = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """List every correct way to arrange five cards."""
    code, pack = o.code(context), o.language(context)
    if deck and (method := code.on_numbers.get(deck)):
        for row in method.rows(_numbers(cards, ROW + 1, deck)):
            _arrange_numbers(pack, method.working(row), explain, json)
        return
    try:
        rows = code.rows(hand := o.cards(context, cards, ROW + 1, code.deck), coin)
    except RepeatedCard as error:
        raise BadInput(f"{error}. Give five different cards.") from error
    if not json:
        echo(pack, hand)
    for worked in map(code.working, rows):
        steps = explaining.arranging(pack, worked) if explain else []
        hidden, side = secret_of(worked)
        if json:
            facts = {"shown": codes(worked.shown), "card": str(hidden)}
            emit(facts | ({"coin": side} if side else {}) | _explained(steps))
        else:
            tossed = f"  {pack.names['coins'][side]}" if side else ""
            show(
                "show ", drawn(worked.shown), "  hide ", drawn([hidden]), tossed, *_indented(steps)
            )


def _numbers(words: list[str], count: int, deck: int) -> list[int]:
    by_name = {str(number): number for number in range(1, deck + 1)}
    numbers: list[int] = []
    for word in re.findall(r"[^\s,;]+", " ".join(words)):
        if (number := by_name.get(word.lstrip("0"))) is None:
            raise BadInput(f"{word[:20]!r} is not a card of this deck. Give numbers, 1 to {deck}.")
        if number in numbers:
            raise BadInput(f"{number} appears twice. Give different numbers.")
        numbers.append(number)
    if len(numbers) != count:
        raise BadInput(f"Give {o.COUNTS[count]} numbers, not {len(numbers)}.")
    return numbers


def _reveal_number(
    language: Language, worked: Worked[int], deck: int, explain: bool, json: bool
) -> None:
    if worked.hidden > deck:
        raise NoAnswer(f"Impossible row: it points at {worked.hidden}. Check the order.")
    steps = explaining.reading(language, worked) if explain else []
    said = explaining.told(language, "reveal", worked)
    if json:
        facts = {"shown": codes(worked.shown), "card": str(worked.hidden), "say": said}
        emit({"event": Reveal.kind, "t": None, **facts, **_explained(steps)})
    else:
        show(*(f"{step}\n" for step in steps), said)


def _arrange_numbers(language: Language, worked: Worked[int], explain: bool, json: bool) -> None:
    steps = explaining.arranging(language, worked) if explain else []
    if json:
        emit({"shown": codes(worked.shown), "card": str(worked.hidden)} | _explained(steps))
    else:
        show(f"show {' '.join(codes(worked.shown))}  hide {worked.hidden}", *_indented(steps))


def _explained(steps: list[str]) -> dict[str, list[str]]:
    return {"explanation": steps} if steps else {}


def _indented(steps: list[str]) -> list[str]:
    return [f"\n  {step}" for step in steps]


@conventions.callback()
def _presets(context: typer.Context, language: o.LanguageCode = None, json: o.Json = False) -> None:
    """List the presets, or identify a partner's convention."""
    if context.invoked_subcommand:
        return
    if not json:
        show(f"{'preset':14}suits  ace   sort  key  orders for +1 to +6", style="bold")
    for name, each in PRESETS.items():
        if json:
            emit({"name": name, **asdict(each)})
        else:
            orders = " ".join(each.orders)
            show(f"{name:14}{each.suits:7}{each.ace:6}{each.sort:6}{each.key!s:5}{orders}")
    # As JSON, each line keeps all five settings, so only Cheney's presets are listed.
    for name in [] if json else [name for name in CODES if name not in PRESETS]:
        show(f"{name:14}{o.language(context).names['codes'][name]}")


@conventions.command()
def identify(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help="Five cards a line, the hidden one last.")],
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Work out the convention behind some performed rounds."""
    rounds = read_rounds(file, o.lexicon(context))
    identity = identity_of(rounds)
    values = identity.values() if identity.candidates else {}
    if json:
        emit(
            {
                "presets": identity.presets,
                "count": len(identity.candidates or identity.presets),
                "settled": {key: each[0] for key, each in values.items() if len(each) == 1},
                "open": {key: each for key, each in values.items() if len(each) > 1},
                "hand": codes(identity.next_hand) or None,
                "settles": identity.settles,
            }
        )
    if not (identity.candidates or identity.presets):
        raise NoAnswer(f"No convention fits all these rounds. {_nearest(rounds)}")
    if not json:
        _describe(identity, rounds)


def _describe(identity: Identity, rounds: list[Arrangement]) -> None:
    count = len(identity.candidates)
    if identity.presets:
        show(f"These rounds fit: {', '.join(identity.presets)}.")
    else:
        show(f"No preset fits. {_nearest(rounds)}")
        show("One other convention fits:" if count == 1 else f"{count:,} other conventions fit:")
        for key, values in identity.values().items():
            listed = " or ".join(json.dumps(each) for each in values[:MOST_LISTED])
            more = f" or {len(values) - MOST_LISTED} more" if len(values) > MOST_LISTED else ""
            show(f"{key} = {listed}" if len(values) == 1 else f"# {key} is open: {listed}{more}")
    if identity.next_hand:
        aim = "settle it" if identity.settles else "narrow it down most"
        four, hidden = drawn(identity.next_hand[:ROW]), drawn(identity.next_hand[ROW:])
        show(f"To {aim}, have your partner arrange ", four, " to hide ", hidden, ".")


def _nearest(rounds: list[Arrangement]) -> str:
    def wrong(named: tuple[str, Code]) -> list[int]:
        return misfits(rounds, named[1])

    nearest = min(CODES.items(), key=lambda named: len(wrong(named)))
    if 3 * len(odd := wrong(nearest)) > len(rounds):
        return "Each line should end with its hidden card."
    return (
        f"The nearest preset is {nearest[0]}: check round {', '.join(map(str, odd[:MOST_LISTED]))}."
    )

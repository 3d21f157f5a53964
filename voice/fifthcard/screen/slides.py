"""A code's slides, as the class page is sent them."""

from functools import partial
from typing import Any

from fifthcard_engine.codes import Worked
from fifthcard_engine.codes.figures import ClockCount, Picture, SignalTable, Spread, StepTable
from fifthcard_grammars.language import Language
from fifthcard_grammars.texts import sentence, spelt

from .views.trick import Json


def slides(language: Language, worked: Worked[Any]) -> list[Json]:
    return [
        {
            "text": sentence(language, slide.line),
            "rules": [spelt(language, rule) for rule in slide.rules],
            "picture": [_drawn(language, picture) for picture in slide.pictures],
        }
        for slide in worked.slides
    ]


def _drawn(language: Language, picture: Picture) -> Json:
    words = partial(spelt, language)
    match picture:
        case Spread(faces, captions, faded):
            cards = [
                {
                    "card": str(face),
                    "caption": words(captions.get(face, "")),
                    "faded": face in faded,
                }
                for face in faces
            ]
            return {"spread": cards}
        case ClockCount(ranks):
            return {"clock": list(ranks)}
        case StepTable(orders, step):
            return {"orders": [*map(words, orders)], "chosen": step}
        case SignalTable(headings, rows, cell):
            signals = [[signal, *map(words, orders)] for signal, *orders in rows]
            return {"headings": [*map(words, headings)], "signals": signals, "chosen": list(cell)}

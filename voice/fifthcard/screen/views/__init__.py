"""What lies on the table during each trick, as the audience sees it and as the performer does."""

from fifthcard_engine.programme import Programme
from fifthcard_engine.tricks.five_card import Show

from .class_rounds import ClassRounds
from .five_cards import FiveCardView
from .hint import ShownHint
from .rowless import RowlessView
from .trick import ANSWERS, Json, Sentence, TrickView, sentences

__all__ = [
    "ANSWERS",
    "ClassRounds",
    "Json",
    "Sentence",
    "ShownHint",
    "TrickView",
    "sentences",
    "view_of",
]


def view_of(programme: Programme, rounds: ClassRounds) -> TrickView:
    if isinstance(programme.trick, Show):
        return FiveCardView(programme.trick, rounds)
    return RowlessView(programme)

"""The moments after a reveal, when a card may be an echo, a correction or a complaint."""

from dataclasses import dataclass

from ..cards import Card
from ..cheney import ROW, signals
from ..convention import PRESETS, Convention
from ..events import Event, Ignored, Miss, Reveal, Skip
from ..inputs import Half, Origin, Place, Tokens, Utterance, Word, cards_in, names_a_card
from ..slips import arranging_slip
from .belief import Answer, Belief
from .draft import Draft

CORRECT_WITHIN = 5.0
ECHO_WITHIN = 8.0
MISS_WITHIN = 60.0


@dataclass
class Aftermath:
    answer: Answer
    at: float | None
    begun: Draft | None = None  # The row after "no, sorry" and a pause: the card is yet to come.

    def reply(self, utterance: Utterance, convention: Convention) -> list[Event] | None:
        """Return the events of an utterance about the last reveal, or None for any other."""
        pressed = utterance.origin is Origin.KEYS and utterance.says(Word.REVEAL)
        if (pressed or utterance.says(Word.REPEAT)) and not utterance.probably(names_a_card):
            return [Reveal(*self.answer, again=True)]
        if miss := self._miss(utterance, convention):
            return [Ignored(miss.card, Skip.MISS), miss]
        if self._is_echo(utterance):
            self.begun = None
            return ignored(utterance, Skip.ECHO)
        return None

    def corrected_by(self, utterance: Utterance) -> Draft | None:
        """Return the revealed row if this utterance corrects it."""
        draft, self.begun = self.begun or self.answer.draft, None
        if not (utterance.origin is Origin.KEYS or self._within(CORRECT_WITHIN, utterance)):
            return None
        if not utterance.probably(lambda tokens: amends(tokens, begun=draft.open, late=True)):
            return None
        after = Belief.sure_of(draft).hear(utterance).leader
        if after.row != draft.row:
            return draft
        self.begun = after
        return None

    def _within(self, seconds: float, utterance: Utterance) -> bool:
        return utterance.t is None or self.at is None or utterance.t - self.at <= seconds

    def _is_echo(self, utterance: Utterance) -> bool:
        untimed = utterance.t is None or self.at is None
        if utterance.origin is Origin.KEYS or (untimed and not utterance.aside):
            return False
        again: list[object] = [{self.answer.card}]
        if utterance.origin is Origin.VOICE or utterance.aside:
            again.append({self.answer.shown[-1]})  # Said twice, with the reveal in between.
        named = utterance.probably(lambda tokens: set(cards_in(tokens)) in again)
        return named and self._within(ECHO_WITHIN, utterance)

    def _miss(self, utterance: Utterance, convention: Convention) -> Miss | None:
        shown, named = cards_in(self.answer.shown), surely_named(utterance)
        if not (utterance.says(Word.MISS) and self._within(MISS_WITHIN, utterance)):
            return None
        if len(named) != 1 or len(shown) != ROW or named[0] in (*shown, self.answer.card):
            return None
        presets = tuple(name for name, each in PRESETS.items() if signals(shown, named[0], each))
        return Miss(shown, named[0], arranging_slip(shown, named[0], convention), presets)


def amends(tokens: Tokens, begun: bool = False, late: bool = False) -> bool:
    """Tell a correction of a finished row from patter, and from the next round."""
    if len(cards_in(tokens)) > 2 or (late and Word.START_OVER in tokens):
        return False
    for token in tokens:
        if token in (Word.UNDO, Word.START_OVER):
            return True
        if token in (Word.NO, Word.SORRY):
            begun = True
        elif isinstance(token, Place):
            return begun or token.position > 1 or not late  # "The first card is" opens a round.
        elif isinstance(token, Card | Half):
            return begun
        elif begun:
            return False
    return begun


def surely_named(utterance: Utterance) -> list[Card]:
    return [card for card in cards_in(utterance.readings[0].tokens) if utterance.says(card)]


def ignored(utterance: Utterance, reason: Skip) -> list[Event]:
    return [Ignored(card, reason) for card in surely_named(utterance)]

"""The dialogue of any card at any number. It asks nothing, and says only where to cut."""

from collections.abc import Iterator

from ...cards import DECK, Card
from ...events import Clearing, Event, Reset
from ...inputs import Button, Deaf, End, Give, Input, Silence, Tap
from ...phases import Trigger
from ...stacks import SIZE, Stack
from ...utterances import Number, Origin, Tokens, Utterance, Vocabulary, Word, cards_in
from ..five_card.clock import Clock
from ..needs import Key, Need, Value
from ..trick import Trick
from .belief import ChoiceBelief
from .events import Closed, SecretBottom, SecretCut

LIKELY = 0.25  # The share that a choice needs. Its cut names it, so the performer can judge.
DEALING = 0.98  # The share at which the deal has surely begun.


class AnyCard(Trick):
    vocabulary = Vocabulary.ANY_CARD

    def __init__(self, stack: Stack, bottom: Card | None = None) -> None:
        super().__init__()
        self._stack, self._clock = stack, Clock()
        self._bottom: Card | None = bottom or stack.bottom  # Before the cut, if that is known.
        self._belief = ChoiceBelief()
        self._cut: SecretCut | None = None  # The latest that was given.
        self._closed = False

    @property
    def spent(self) -> bool:
        return self._closed

    def repertory(self) -> Iterator[Event]:
        yield Reset(Clearing.START_OVER)
        for number, card in enumerate(DECK, 1):
            yield from (SecretBottom(card), SecretCut(card, number, card, number - 1))

    def reveal(self) -> list[Event]:
        assert self._cut
        self.advance(Trigger.RELEASE)
        return self._stamped([Closed(self._cut.card, self._cut.position)])

    def needs(self) -> tuple[Need, ...]:
        card = self._cut.card if self._cut else self._belief.leader.card
        number = self._cut.position if self._cut else self._belief.leader.number
        return (
            Need("their_card", (Key.CARD,), wanted=not card, known=card),
            Need("their_number", (Key.NUMBER,), wanted=bool(card) and not number, known=number),
            Need("bottom", (Key.CARD,), known=self._bottom),
        )

    def give(self, given: Give) -> list[Event]:
        self.now, (value,) = given.t, given.values
        if given.need == "bottom" and isinstance(value, Card):
            return self._stamped(self._set_bottom(value))
        return self._stamped(self._told(value))

    def go(self) -> Button | None:
        return Button.REVEAL if self._cut and not self._closed else None

    def back(self) -> Word | Button | None:
        if self._closed:
            return Button.UNDO
        begun = any(need.known for need in self.needs() if need.name != "bottom")
        return Word.START_OVER if begun else None

    def wake(self, t: float | None) -> list[Event]:
        """A cue that is said again in mid-trick loses nothing."""
        if self._closed:
            self._begin_again()
        return super().wake(t)

    def overhears(self, utterance: Utterance) -> bool:
        return self._closed and utterance.says(Word.REPEAT)

    def step(self, heard: Input) -> list[Event]:
        self.now = heard.t
        return self._stamped(self._take(heard))

    def _take(self, heard: Input) -> list[Event]:
        match heard:
            case Silence(t):
                self._clock.silent(t)
            case Deaf(t):
                self._clock.deaf(t, longest=0.0)
            case Utterance():
                return self._hear(heard, self._clock.heard(heard.t))
            case End() | Tap(Button.REVEAL):
                self._close()
            case Tap(Button.START_OVER):
                return self._begin_again()
            case Tap(Button.UNDO) if self._closed and self._cut:
                self._reopen()
                self._belief = ChoiceBelief().told(self._cut.card).told(self._cut.position)
                return [self._cut]
        return []

    def _hear(self, utterance: Utterance, pause: float | None) -> list[Event]:
        typed, tokens = utterance.origin is Origin.KEYS, utterance.readings[0].tokens
        # In the deal, "start again" is said of the count.
        starts_over = _is_only(Word.START_OVER, utterance) and (typed or not self._closed)
        if starts_over or _is_only(Word.NEW_ROUND, utterance):
            return self._begin_again()
        if utterance.says(Word.REPEAT):
            return [self._cut] if self._cut else []
        if self._closed and not typed:
            return []
        if utterance.says(Word.REVEAL):
            self._close()
            return []
        if utterance.probably(_gives_the_bottom) and utterance.cards:
            return self._set_bottom(utterance.cards[0])
        if typed and (values := _plain_values(tokens)):
            return self._told(*values)
        if self._closed:
            return []
        self._belief = self._belief.hear(utterance, pause)
        if self._belief.dealing >= DEALING or self._belief.memory.is_counting:
            self._close()
        return [] if self._closed or utterance.goes_on else self._new_cut()

    def _told(self, *values: Value) -> list[Event]:
        """What is typed or tapped is meant, and the other half stays as the performer sees it."""
        self._reopen()
        seen = [need.known for need in self.needs() if need.known and need.name != "bottom"]
        self._belief = ChoiceBelief(memory=self._belief.memory)
        for value in (*seen, *values):
            self._belief = self._belief.told(value)
        return self._new_cut()

    def _new_cut(self) -> list[Event]:
        whole, share = self._belief.whole()
        given = self._cut and (self._cut.card, self._cut.position)
        if whole is None or whole == given or share < LIKELY or self._belief.dealing > 0.5:
            return []
        return [self._cut_for(*whole)]

    def _cut_for(self, card: Card, position: int) -> SecretCut:
        bottom = self._stack.bottom_for(card, position)
        depth = self._stack.place_of(bottom, self._bottom) % SIZE if self._bottom else None
        # An earlier cut may have been made, and then the card is not "there already".
        self._cut = SecretCut(card, position, bottom, None if self._cut and not depth else depth)
        return self._cut

    def _set_bottom(self, card: Card) -> list[Event]:
        self._bottom, earlier, self._cut = card, self._cut, None
        cuts = [self._cut_for(earlier.card, earlier.position)] if earlier else []
        return [SecretBottom(card), *cuts]

    def _close(self) -> None:
        if self._cut and not self._closed:
            self._closed = True
            self.advance(Trigger.ANSWER)

    def _reopen(self) -> None:
        self._closed = False
        self.advance(Trigger.ENTRY)

    def _begin_again(self) -> list[Event]:
        """After a deal, nobody knows how the deck was put together again."""
        self._bottom = None if self._closed else self._bottom
        self._belief, self._cut = ChoiceBelief(), None
        self._reopen()
        return [Reset(Clearing.START_OVER)]


def _is_only(word: Word, utterance: Utterance) -> bool:
    return utterance.probably(lambda tokens: {*tokens} - {Word.GAP, Word.NO, Word.SORRY} == {word})


def _plain_values(tokens: Tokens) -> list[Value]:
    """Return the card and the number, if nothing else was said but "at"."""
    said = [t.value if isinstance(t, Number) else t for t in tokens if t is not Word.AT]
    values = [each for each in said if isinstance(each, Card | int)]
    fit = all(Key.CARD.gives(each) or Key.NUMBER.gives(each) for each in values)
    return values if fit and values == said else []


def _gives_the_bottom(tokens: Tokens) -> bool:
    """Only "bottom card" and a card, with no other talk, is meant for the assistant."""
    rest = [token for token in tokens if token not in (Word.IS, Word.GAP)]
    cards = [card for card in cards_in(tokens) if card in DECK]
    return len(cards) == 1 and rest == [Word.BOTTOM, *cards]

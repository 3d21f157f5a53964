"""The dialogue of a stacked deck."""

from collections.abc import Iterator

from ...cards import Card, Row
from ...entry import Belief, objects
from ...events import Event, Held, Skip, ignored
from ...inputs import Give, Input
from ...phases import Phase, Trigger
from ...stacks import SIZE, Sighting, Stack, Stebbins
from ...utterances import Origin, Tokens, Utterance, Vocabulary, Word, numbers_in
from ..needs import Key, Need
from ..trick import Trick
from .events import BottomKnown, BottomWanted, Cut, Found, Unclear, WhyUnclear, repertory
from .requests import SCENE, Other, Placing, Request, requests

SURE = 0.85  # The share that a request needs.
MAY_MEND = 0.2  # The share at which a card that may mend the bottom card is asked about.
RIVAL = 0.05  # The share at which a second reading is worth naming in the question.
STRIDES = {Word.NEXT: 1, Word.BACK: -1}


class StackTrick(Trick):
    vocabulary = Vocabulary.STACK_TRICK

    def __init__(self, stack: Stack, bottom: Card | None = None) -> None:
        super().__init__()
        self._stack, self._bottom = stack, bottom
        # A learnt stack starts uncut. Si Stebbins has no agreed top card to start from.
        self._may_be_uncut = bottom is None and not isinstance(stack, Stebbins)
        self._found: Found | None = None  # The latest answer since the bottom card was set.
        self._placing: Placing | None = None  # The latest request, if it was for a cut.
        self._before_cut = bottom
        self._objected = False  # The last words were "no" or the like, with nothing in its place.
        self._last: Event = BottomKnown(bottom) if bottom else BottomWanted(self._may_be_uncut)
        self._expect(None)

    def start(self) -> list[Event]:
        return [self._last]

    @property
    def waiting(self) -> Held | None:
        found = self._found
        return Held((found.sighting.card,)) if found and self.phase is Phase.HOLDING else None

    def reveal(self) -> list[Event]:
        assert self._found
        self.advance(Trigger.RELEASE)
        self._last = self._found
        return self._stamped([self._found])

    def repertory(self) -> Iterator[Event]:
        return repertory(self._stack)

    def back(self) -> Word | None:
        if self.phase is Phase.HOLDING or self._placing:
            return Word.UNDO
        return Word.START_OVER if self._bottom else None

    def overhears(self, utterance: Utterance) -> bool:
        return utterance.origin is Origin.KEYS and utterance.says(Word.REPEAT)

    def needs(self) -> tuple[Need, ...]:
        unset = self._bottom is None
        # Si Stebbins has no agreed top card, so it is never uncut.
        may_be_uncut = unset and not isinstance(self._stack, Stebbins)
        return (
            Need("bottom", (Key.CARD,), wanted=unset, known=self._bottom),
            Need("number", (Key.NUMBER,), wanted=not unset),
            Need("card", (Key.CARD,)),
            Need("placing", (Key.CARD, Key.NUMBER)),
            Need("uncut" if may_be_uncut else "next"),
        )

    def give(self, given: Give) -> list[Event]:
        self.now, self._objected = given.t, False
        events = self._given(given)
        self._last = events[-1] if events else self._last
        return self._stamped(events)

    def _given(self, given: Give) -> list[Event]:
        match given.need, given.values, self._likely_bottom:
            case "bottom", [Card() as card], _:
                return self._set_bottom(card)
            case "uncut", [], _:
                return self._set_bottom(self._stack.bottom)
            case "number", [int(position)], _:
                return self._card_at(position)
            case "next", [], _:
                return self._card_at(self._found.sighting.position + 1 if self._found else 1)
            case "placing", [Card() as card, int(position)], _:
                return self._place(card, position)
            case "card", [Card() as card], Card() as bottom:
                return self._answer(bottom, self._stack.place_of(card, bottom), card)
        return self._set_bottom(None)

    def step(self, heard: Input) -> list[Event]:
        if not isinstance(heard, Utterance):
            return []
        self.now = heard.t
        if self.phase is Phase.HOLDING and not self._changes_held_answer(heard):
            return self._stamped(ignored(heard, Skip.HOLDING))
        events = self._hear(heard)
        self._last = events[-1] if events else self._last
        return self._stamped(events)

    @property
    def _likely_bottom(self) -> Card | None:
        return self._stack.bottom if self._may_be_uncut else self._bottom

    def _changes_held_answer(self, utterance: Utterance) -> bool:
        if utterance.cards:
            places_it = utterance.says(Word.AT) or utterance.probably(_is_a_bare_placing)
        else:
            places_it = utterance.says(Word.AT) and bool(self._base)
        return utterance.probably(objects) or self._belief.leader.open or places_it

    def _is_replied_to(self, utterance: Utterance) -> bool:
        mendable = self.phase is Phase.HOLDING or self._placing is not None
        mends = mendable and (self._objected or utterance.probably(objects))
        return mends or self.phase is Phase.ASKING or utterance.origin is Origin.KEYS

    def _expect(self, last_card: Card | None) -> None:
        """Listen afresh. The next card may correct the last one that was named."""
        self._base: Row = (last_card,) if last_card else ()
        self._belief = Belief.sure_of(self._base) if last_card else Belief()

    def _hear(self, utterance: Utterance) -> list[Event]:
        self.over = utterance.says(Word.STOP)
        if utterance.says(Word.START_OVER, Word.BOTTOM):
            self._set_bottom(None)
        self._belief = self._belief.hear(utterance, SCENE)
        replying = self._is_replied_to(utterance)
        (request, share), *others = requests(utterance, self._belief, self._base, replying)
        if request is Other.UNFINISHED or (request is Other.NOTHING and share > 0.5):
            return self._command(utterance)
        if isinstance(request, Other) or share < SURE:
            return self._ask(_question([request, *(r for r, weight in others if weight >= RIVAL)]))
        self._objected |= utterance.probably(objects)
        match self._in_context(request, utterance):
            case Placing(card, position):
                return self._place(card, position)
            case int(position):
                return self._card_at(position)
            case Card() as card:
                return self._named(card)
        return self._ask(Unclear(WhyUnclear.AGAIN))

    def _in_context(self, request: Request, utterance: Utterance) -> Request:
        """A card or a number by itself may finish a card at a number, or correct half of one."""
        match request, self._placing, self._base:
            case int(position), Placing(card, earlier), _ if self._objected or earlier is None:
                return Placing(card, position)
            case Card() as card, Placing(_, position), _ if self._objected:
                return Placing(card, position)
            case int(position), _, (Card() as card,) if utterance.says(Word.AT):
                if self.phase is Phase.HOLDING:
                    return Placing(card, position)
                if self._found is None:  # The card that was taken for the bottom may not be.
                    return Other.UNCLEAR
        return request

    def _command(self, utterance: Utterance) -> list[Event]:
        if utterance.says(Word.REPEAT):
            return [self._last]
        if utterance.says(Word.UNCUT):
            return self._set_bottom(self._stack.bottom)
        if self._placing and utterance.says(Word.UNDO, Word.BACK):
            return self._set_bottom(self._before_cut)
        if self._objected and utterance.says(Word.REVEAL):
            return self._ask(Unclear(WhyUnclear.AGAIN))
        if utterance.probably(objects) and not utterance.says(Word.TALK):
            self._objected = True
            if self.phase is Phase.HOLDING:
                self.advance(Trigger.ENTRY)
        elif utterance.says(Word.TALK):
            self._objected &= self._placing is None  # Talk has moved on from the cut.
        words = (Word.TOP, *STRIDES, Word.START_OVER, Word.BOTTOM)
        word = next((word for word in words if utterance.says(word)), None)
        if word is None:
            return []
        position = self._found.sighting.position if self._found else 0
        if word is Word.BACK and position <= 1:
            return self._set_bottom(None)
        return self._card_at(1 if word is Word.TOP else position + STRIDES.get(word, 0))

    def _set_bottom(self, card: Card | None) -> list[Event]:
        self.advance(Trigger.CLEAR)
        self._bottom, self._found, self._placing = card, None, None
        self._may_be_uncut = self._objected = False
        self._expect(None)
        return [BottomKnown(card) if card else BottomWanted()]

    def _named(self, card: Card) -> list[Event]:
        mends = self._belief.share(lambda draft: 0 < len(draft.row) == len(self._base))
        if self._bottom is None or (self._found is None and mends >= SURE):
            events = self._set_bottom(card)
            self._expect(card)
            return events
        if self._found is None and mends >= MAY_MEND:
            return self._ask(Unclear(WhyUnclear.NEW_CARD))
        return self._answer(self._bottom, self._stack.place_of(card, self._bottom), card)

    def _card_at(self, position: int) -> list[Event]:
        if (bottom := self._likely_bottom) is None:
            return self._set_bottom(None)
        if not 1 <= position <= SIZE:
            return self._ask(Unclear(WhyUnclear.IN_RANGE, (position,)))
        return self._answer(bottom, position, None)

    def _place(self, card: Card, position: int | None) -> list[Event]:
        """Tell where to cut, and from then on take it that the cut was made."""
        unmade = self._placing and (self._placing.position is None or self._objected)
        before = self._before_cut if unmade else self._likely_bottom
        if position is None or not 1 <= position <= SIZE:
            self._set_bottom(before)
            self._before_cut, self._placing = before, Placing(card, None)
            return [] if position is None else self._ask(Unclear(WhyUnclear.IN_RANGE, (position,)))
        bottom = self._stack.bottom_for(card, position)
        self._set_bottom(bottom)
        self._before_cut, self._placing = before, Placing(card, position)
        depth = self._stack.place_of(bottom, before) % SIZE if before else None
        return [Cut(card, position, bottom, depth)]

    def _ask(self, question: Unclear) -> list[Event]:
        self.advance(Trigger.ENTRY)
        self.advance(Trigger.DOUBT)
        self._belief = Belief.sure_of(self._base) if self._base else Belief()
        return [question]

    def _answer(self, bottom: Card, position: int, named: Card | None) -> list[Event]:
        self._set_bottom(bottom)
        self.advance(Trigger.ANSWER)
        self._found = Found(Sighting(self._stack, bottom, position), named is not None)
        self._expect(named)
        return []


def _is_a_bare_placing(tokens: Tokens) -> bool:
    return bool(numbers_in(tokens)) and Word.TALK not in tokens


def _question(rivals: list[Request]) -> Unclear:
    """Offer a choice between two cards or two numbers, if the doubt is as simple as that."""
    choices = tuple(each for each in rivals if isinstance(each, Card | int))[:2]
    return Unclear(WhyUnclear.CHOICE, choices) if len(choices) > 1 else Unclear(WhyUnclear.AGAIN)

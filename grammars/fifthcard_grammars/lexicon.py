"""The phrases of one vocabulary, and what each means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import product

from fifthcard_engine.cards import KING, UNKNOWN, Card, Part, Suit, one_of
from fifthcard_engine.codes import ROW
from fifthcard_engine.stacks import SIZE
from fifthcard_engine.utterances import Drill, Number, Place, Sign, Vocabulary, Word

from . import own_phrases
from .language import Language
from .naming import naming
from .notation import GAP, LOST, NOISE, spelling, words
from .own_phrases import OwnPhrase, Phrase
from .signals import Signals, usual_signals
from .vocabularies import WANTED

LONGEST_NUMBER = 99


class PhraseRole(Enum):
    """What a phrase that has no token of its own does in a sentence."""

    GLUE = auto()
    JOINER = auto()
    OR = auto()
    NUMBER_MARK = auto()
    NUMBER_TAIL = auto()


Sense = Word | Drill | Place | Number | Card | Part | Sign | PhraseRole
Senses = Iterator[tuple[str, Sense]]


class Lexicon:
    def __init__(
        self,
        language: Language,
        vocabulary: Vocabulary,
        own: Mapping[Word, OwnPhrase] | None = None,
        signals: Signals | None = None,
    ) -> None:
        """`own` holds the performer's own phrases, such as the cue."""
        self.language, hear = language, language.hear
        self._wanted = wanted = WANTED[vocabulary]
        self.has_cards, self.has_jokers = wanted.cards, wanted.jokers
        self.has_numbers, self.has_counting = wanted.numbers, wanted.counting
        self.has_places, self.has_fillers = wanted.places, wanted.fillers
        self.own = own_phrases.meanings(own or {})
        self.naming = naming(language)
        self.ranks, self.suits = self.naming.ranks, self.naming.suits
        self.signals = (signals or usual_signals(language)) if wanted.signals else None
        self.signs = self.signals.signs() if self.signals else {}
        self.commands: set[Sense] = {*map(_word, wanted.words), *self.signs.values()}
        self.alone = set(map(_word, (*wanted.alone, *hear["typed"]))) - set(self.own.values())

        entries = list(self._phrases())
        self._spoken = _keyed(entries) | dict(self.signs) | dict(self.own)
        self._typed = _keyed(_listed(hear["typed"], hear["typed"])) | self._spoken
        texts = [text for text, _ in entries]
        texts += self.signals.texts() if self.signals else ()
        texts += (text for each in (own or {}).values() for text in own_phrases.wordings(each))
        self._texts = {words(text): text for text in texts}
        self._longest: dict[str, int] = {}
        for phrase in self._typed:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def match(self, said: Sequence[str], at: int, typed: bool) -> tuple[Sense, int] | None:
        """Return the meaning and the length of the longest phrase that starts here."""
        whole, bare = self._match(said, at, typed), self.naming.bare(said[at])
        if bare == said[at]:
            return whole
        found = filter(None, (whole, self._match((bare, *said[at + 1 :]), 0, typed)))
        return max(found, key=lambda each: each[1], default=None)

    def spelt(self, phrase: Phrase) -> str:
        """Return a phrase with its accents, as a recogniser knows it."""
        return spelling(self._texts.get(phrase) or " ".join(phrase))

    def _match(self, said: Sequence[str], at: int, typed: bool) -> tuple[Sense, int] | None:
        meanings = self._typed if typed else self._spoken
        loose = own_phrases.loosely_said(said, at, self.own)
        firm = (*self.own, *self.signs)
        longest = min(self._longest.get(said[at], 0), len(said) - at)
        for length in range(longest, 0, -1):
            phrase = tuple(said[at : at + length])
            if (meaning := meanings.get(phrase)) and (phrase in self.own or phrase in self.signs):
                return meaning, length
            # "To close" must not take the first word of "close the deal".
            inside = range(at + 1, at + length)
            if meaning and not (loose or any(own_phrases.starts(said, n, firm) for n in inside)):
                return meaning, length
        return loose

    def phrases(self) -> Iterator[tuple[str, Sense]]:
        """Yield each phrase that can be said aloud, with its meaning."""
        for phrase, meaning in self._spoken.items():
            if _can_be_spoken(phrase) and meaning is not PhraseRole.JOINER:
                yield self.spelt(phrase), meaning

    def _phrases(self) -> Senses:
        """Yield each phrase with its meaning. A later meaning overrides an earlier one."""
        hear, wanted = self.language.hear, self._wanted
        yield from ((NOISE, Word.NOISE), (LOST, Word.LOST), (GAP, Word.GAP))
        yield from ((text, PhraseRole.GLUE) for text in (*hear["glue"], *hear["elided"]))
        if self.signals:
            yield from ((word, sign) for (word,), sign in self.signals.traces().items())
            fixed = max(self.signals.fixed, key=len, default=())
            yield from [(" ".join(fixed), Word.LEAD_IN)] if len(fixed) > 1 else []
        if self.has_places:
            yield from ((word, PhraseRole.JOINER) for word in hear["joiners"].split())
        if self.has_cards:
            yield hear["or"], PhraseRole.OR
            yield from self._descriptions()
        if self.has_places:
            yield from self._places()
        if self.has_numbers:
            yield from self._numbers()
        yield from ((text, Word.TALK) for text in hear["idioms"])
        yield from _listed(hear["talk"], wanted.talk)
        yield from _listed(hear["words"], wanted.words)
        yield from _listed(also := hear["also"].get(wanted.also, {}), also)

    def _descriptions(self) -> Senses:
        """Yield the ways to say part of a card, such as "red queen" and "picture card"."""
        language, hear = self.language, self.language.hear
        kinds: dict[str, Sequence[int]] = hear["kinds_of_card"]
        nouns = {name: [rank] for name, rank in self.ranks.items()}
        any_rank = dict.fromkeys(hear["any_rank"], range(1, KING + 1))
        for noun, ranks in {**nouns, **any_rank, **kinds}.items():
            cards = [card for card in UNKNOWN.cards if card.rank in ranks]
            if noun in kinds:
                yield noun, one_of(cards)
            for suit in (Suit.HEARTS, Suit.SPADES):
                coloured = one_of(card for card in cards if card.suit.red == suit.red)
                for colour in language.inflections(language.colour(suit)):
                    yield language.names["coloured"].format(noun=noun, colour=colour), coloured

    def _places(self) -> Senses:
        language, hear = self.language, self.language.hear
        for key, firm in (("place", True), ("loose_place", False)):
            for text in hear[key]:
                for n in range(1, ROW + 1):
                    nths = (*self._ordinals(n), language.nth_in_digits(n))
                    for nth, number in product(nths, (language.number(n), n)):
                        # German's "2." by itself is only a number.
                        if words(name := text.format(nth=nth, n=number)) != (str(n),):
                            yield name, Place(n, firm)
                if "{nth}" in text:
                    yield from ((text.format(nth=w), Place(None, firm)) for w in hear["last"])

    def _numbers(self) -> Senses:
        language, hear, number = self.language, self.language.hear, self.language.number
        yield from ((text, PhraseRole.NUMBER_MARK) for text in hear["number_marks"])
        yield from ((text, PhraseRole.NUMBER_TAIL) for text in hear["number_tails"])
        for n in range(LONGEST_NUMBER + 1):
            # The other forms of "one" are articles.
            names = [number(n)] if n == 1 else language.inflections(number(n))
            if 0 < n <= SIZE:
                names += self._ordinals(n)
            if 10 <= n <= SIZE and not self.has_counting:
                names.append(f"{number(n // 10)} {number(n % 10)}")
            yield from ((name, Number(n)) for name in names)
        yield from ((name, Number(n)) for name, n in hear["other_numbers"].items())

    def _ordinals(self, number: int) -> list[str]:
        others = (name for name, n in self.language.hear["other_ordinals"].items() if n == number)
        return [*self.language.inflections(self.language.number(number, nth=True)), *others]


def _keyed(entries: Iterable[tuple[str, Sense]]) -> dict[Phrase, Sense]:
    return {words(text): meaning for text, meaning in entries}


def _listed(table: Mapping[str, list[str]], names: Iterable[str]) -> Senses:
    return ((text, _word(name)) for name in names for text in table[name])


def _word(name: str) -> Word | Drill:
    return Drill(name) if name in tuple(Drill) else Word(name)


def _can_be_spoken(phrase: Phrase) -> bool:
    return all(word.replace("'", "").isalpha() for word in phrase)

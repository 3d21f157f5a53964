"""The phrases of one vocabulary, and what each means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto

from fifthcard_engine.cards import KING, UNKNOWN, Card, Part, Suit, one_of
from fifthcard_engine.codes import ROW
from fifthcard_engine.inputs import Drill, Number, Place, Sign, Vocabulary, Word
from fifthcard_engine.stacks import SIZE

from . import own_phrases
from .language import Language
from .notation import GAP, LOST, NOISE, words
from .own_phrases import OwnPhrase, Phrase
from .signals import Signals, usual_signals

LONGEST_NUMBER = 99


class Role(Enum):
    """What a phrase that has no token of its own does in a sentence."""

    GLUE = auto()
    JOINER = auto()
    OR = auto()
    NUMBER_MARK = auto()
    NUMBER_TAIL = auto()


Meaning = Word | Drill | Place | Number | Card | Part | Sign | Role
Entries = Iterator[tuple[Phrase, Meaning]]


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
        wanted = hear["vocabularies"][vocabulary]
        self._wanted = wanted = hear["vocabularies"].get(wanted.get("like"), {}) | wanted
        self.has_cards: bool = wanted.get("cards", False)
        self.has_jokers: bool = wanted.get("jokers", False)
        self.has_numbers: bool = wanted.get("numbers", False)
        self.has_counting: bool = wanted.get("counting", False)
        self.has_places: bool = wanted.get("places", False)
        self.has_fillers: bool = wanted.get("fillers", False)
        self.own = own_phrases.meanings(own or {})
        self.ranks: dict[str, int] = {language.rank(n): n for n in range(1, 14)} | hear["nicknames"]
        self.suits = {language.suit(suit, one): suit for suit in Suit for one in (False, True)}
        self.signals = (signals or usual_signals(language)) if wanted.get("signals") else None
        self.signs = self.signals.signs() if self.signals else {}
        self.commands: set[Meaning] = {*map(_word, wanted["words"]), *self.signs.values()}
        self.alone = set(map(_word, (*wanted["alone"], *hear["typed"]))) - set(self.own.values())

        self._spoken = dict(self._phrases()) | dict(self.signs) | dict(self.own)
        self._typed = dict(_listed(hear["typed"], hear["typed"])) | self._spoken
        self._longest: dict[str, int] = {}
        for phrase in self._typed:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def match(self, said: Sequence[str], at: int, typed: bool) -> tuple[Meaning, int] | None:
        """Return the meaning and the length of the longest phrase that starts here."""
        meanings = self._typed if typed else self._spoken
        loose = own_phrases.with_a_stray_word(said, at, self.own)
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

    def phrases(self) -> Iterator[tuple[str, Meaning]]:
        """Yield each phrase that can be said aloud, with its meaning."""
        for phrase, meaning in self._spoken.items():
            if _can_be_spoken(phrase) and meaning is not Role.JOINER:
                yield " ".join(phrase), meaning

    def _phrases(self) -> Entries:
        """Yield each phrase with its meaning. A later meaning overrides an earlier one."""
        hear, wanted = self.language.hear, self._wanted
        yield from (((NOISE,), Word.NOISE), ((LOST,), Word.LOST), ((GAP,), Word.GAP))
        yield from ((words(text), Role.GLUE) for text in hear["glue"])
        if self.signals:
            yield from self.signals.traces().items()
            fixed = max(self.signals.fixed, key=len, default=())
            yield from [(fixed, Word.LEAD_IN)] if len(fixed) > 1 else []
        if self.has_places:
            yield from (((word,), Role.JOINER) for word in hear["joiners"].split())
        if self.has_cards:
            yield words(hear["or"]), Role.OR
            yield from self._descriptions()
        if self.has_places:
            yield from self._places()
        if self.has_numbers:
            yield from self._numbers()
        yield from ((words(text), Word.TALK) for text in hear["idioms"])
        yield from _listed(hear["talk"], wanted.get("talk", ()))
        yield from _listed(hear["words"], wanted["words"])
        yield from _listed(also := wanted.get("also", {}), also)

    def _descriptions(self) -> Entries:
        """Yield the ways to say part of a card, such as "red queen" and "picture card"."""
        hear = self.language.hear
        kinds: dict[str, Sequence[int]] = hear["kinds_of_card"]
        nouns = {name: [rank] for name, rank in self.ranks.items()}
        any_rank = dict.fromkeys(hear["any_rank"], range(1, KING + 1))
        for noun, ranks in {**nouns, **any_rank, **kinds}.items():
            cards = [card for card in UNKNOWN.cards if card.rank in ranks]
            if noun in kinds:
                yield words(noun), one_of(cards)
            for suit in (Suit.HEARTS, Suit.SPADES):
                coloured = one_of(card for card in cards if card.suit.red == suit.red)
                yield words(f"{self.language.colour(suit)} {noun}"), coloured

    def _places(self) -> Entries:
        language, hear = self.language, self.language.hear
        names: list[tuple[int | None, dict[str, object]]] = []
        for n in range(1, ROW + 1):
            names.append((n, {"nth": language.number(n, nth=True), "n": language.number(n)}))
            names.append((n, {"nth": language.nth_in_digits(n), "n": n}))
        for key, firm in (("place", True), ("loose_place", False)):
            for text in hear[key]:
                yield from ((words(text.format(**each)), Place(n, firm)) for n, each in names)
                if "{nth}" in text:
                    yield from (
                        (words(text.format(nth=w)), Place(None, firm)) for w in hear["last"]
                    )

    def _numbers(self) -> Entries:
        hear, number = self.language.hear, self.language.number
        yield from ((words(text), Role.NUMBER_MARK) for text in hear["number_marks"])
        yield from ((words(text), Role.NUMBER_TAIL) for text in hear["number_tails"])
        for n in range(LONGEST_NUMBER + 1):
            yield words(number(n)), Number(n)
            if 0 < n <= SIZE:
                yield words(number(n, nth=True)), Number(n)
            if 10 <= n <= SIZE and not self.has_counting:
                yield (number(n // 10), number(n % 10)), Number(n)
        yield words(hear["hundred"]), Number(100)


def _listed(table: Mapping[str, list[str]], names: Iterable[str]) -> Entries:
    return ((words(text), _word(name)) for name in names for text in table[name])


def _word(name: str) -> Word | Drill:
    return Drill(name) if name in tuple(Drill) else Word(name)


def _can_be_spoken(phrase: Phrase) -> bool:
    return all(word.replace("'", "").isalpha() for word in phrase)

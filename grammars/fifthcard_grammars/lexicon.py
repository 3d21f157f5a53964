"""The phrases of one vocabulary, and what each means."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from fifthcard_engine.cards import Suit
from fifthcard_engine.cheney import ROW
from fifthcard_engine.inputs import Drill, Number, Place, Vocabulary, Word

from .language import Language
from .notation import GAP, LOST, NOISE, words

LONGEST_NUMBER = 99


class Role(Enum):
    """What a phrase that has no token of its own does in a sentence."""

    GLUE = auto()
    LINK = auto()
    NUMBER_MARK = auto()
    NUMBER_TAIL = auto()


@dataclass(frozen=True, slots=True)
class LoosePlace:
    """A place with no verb, as in "third card". It counts only directly before a card."""

    position: int


Meaning = Word | Drill | Place | LoosePlace | Number | Role
Phrase = tuple[str, ...]


class Lexicon:
    def __init__(
        self, language: Language, vocabulary: Vocabulary, own: Mapping[Word, str] | None = None
    ) -> None:
        """`own` holds the performer's cue and hold phrases."""
        self.language, hear = language, language.hear
        wanted = hear["vocabularies"][vocabulary]
        self.has_cards: bool = wanted.get("cards", False)
        self.has_numbers: bool = wanted.get("numbers", False)
        self.has_places: bool = wanted.get("places", False)
        self.has_fillers: bool = wanted.get("fillers", False)
        self.own = {word: words(text) for word, text in (own or {}).items() if words(text)}
        self.ranks: dict[str, int] = {language.rank(n): n for n in range(1, 14)} | hear["nicknames"]
        self.suits = {language.suit(suit, one): suit for suit in Suit for one in (False, True)}
        self.alone = {_command(name) for name in hear["alone"]} - set(self.own)

        self._spoken = dict(self._phrases(wanted["words"])) | {p: w for w, p in self.own.items()}
        self._typed = dict(self._commands(hear["typed"]["words"])) | self._spoken
        self._longest: dict[str, int] = {}
        for phrase in self._typed:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def match(self, said: Sequence[str], at: int, typed: bool) -> tuple[Meaning, int] | None:
        """Return the meaning and the length of the longest phrase that starts here."""
        meanings = self._typed if typed else self._spoken
        for length in range(min(self._longest.get(said[at], 0), len(said) - at), 0, -1):
            if meaning := meanings.get(tuple(said[at : at + length])):
                return meaning, length
        return None

    def phrases(self) -> Iterator[tuple[str, Meaning]]:
        """Yield each phrase that can be said aloud, with its meaning."""
        return ((" ".join(p), meaning) for p, meaning in self._spoken.items() if _can_be_spoken(p))

    def _phrases(self, commands: Iterable[str]) -> Iterator[tuple[Phrase, Meaning]]:
        """Yield each phrase with its meaning. A later meaning overrides an earlier one."""
        hear = self.language.hear
        yield from (((NOISE,), Word.NOISE), ((LOST,), Word.LOST), ((GAP,), Word.GAP))
        yield from ((words(text), Role.GLUE) for text in hear["glue"])
        yield from ((words(text), Role.LINK) for text in hear["links"])
        if self.has_numbers:
            yield from self._numbers()
        if self.has_places:
            yield from self._places()
        yield from self._commands(commands)

    def _commands(self, names: Iterable[str]) -> Iterator[tuple[Phrase, Meaning]]:
        for name in names:
            yield from ((words(text), _command(name)) for text in self.language.hear["words"][name])

    def _places(self) -> Iterator[tuple[Phrase, Meaning]]:
        hear, number = self.language.hear, self.language.number
        for n in range(1, ROW + 1):
            for nth in (number(n, nth=True), *([hear["last"]] if n == ROW else [])):
                for key, kind in (("place", Place), ("place_before_card", LoosePlace)):
                    for text in hear[key]:
                        yield words(text.format(nth=nth, n=number(n))), kind(n)
                        yield words(text.format(nth=_digits_of(nth, n), n=n)), kind(n)

    def _numbers(self) -> Iterator[tuple[Phrase, Meaning]]:
        hear, number = self.language.hear, self.language.number
        yield from ((words(text), Role.NUMBER_MARK) for text in hear["number_marks"])
        yield from ((words(text), Role.NUMBER_TAIL) for text in hear["number_tails"])
        for n in range(LONGEST_NUMBER + 1):
            yield words(number(n)), Number(n)
            if 0 < n <= 52:
                yield words(number(n, nth=True)), Number(n)
            if 10 <= n <= 52:
                yield (number(n // 10), number(n % 10)), Number(n)
        yield words(hear["hundred"]), Number(100)
        yield from ((words(text), Word.TALK) for text in hear["idioms"])


def _command(name: str) -> Word | Drill:
    return Drill(name) if name in tuple(Drill) else Word(name)


def _digits_of(nth: str, n: int) -> str:
    """Turn "third" into "3rd"."""
    return f"{n}{nth[-2:]}"


def _can_be_spoken(phrase: Phrase) -> bool:
    return all(word.replace("'", "").isalpha() for word in phrase)

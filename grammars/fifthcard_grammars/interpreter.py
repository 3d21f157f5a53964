"""Turns what was heard, with all its alternatives, into the engine's utterances."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from fifthcard_engine.cards import JOKER, Card, Part
from fifthcard_engine.entry import RESTARTS, is_plain_list
from fifthcard_engine.utterances import (
    Fragment,
    Number,
    Origin,
    Reading,
    Sign,
    Tokens,
    Utterance,
    Vocabulary,
    Word,
)

from .language import Language
from .lexicon import Lexicon
from .notation import GAP, LOST, NOISE, words
from .own_phrases import OwnPhrase, Phrase, nearly_said
from .parser import parse, reading
from .signals import Signals

# People seldom say half a card, or a joker that is not in play, though either is easy to hear.
ODD = 0.02
CLEAR = 0.95  # The share at which an utterance's cards are not worth a second hearing.
# After one of these, or a command, the speaker may well be waiting for a reply.
CLOSING = {Word.UNDO, Word.REVERSE}
LONGEST_PAUSE_IN_PHRASE, SECONDS_A_WORD = 2.0, 0.35


@dataclass(frozen=True, slots=True)
class Heard:
    """Words up to a pause. Each alternative has a weight, and the likeliest comes first."""

    alternatives: tuple[tuple[str, float], ...]
    t: float | None = None
    origin: Origin = Origin.TRANSCRIPT
    line: str = ""  # The whole line of a transcript that it was part of.

    @classmethod
    def typed(cls, text: str, t: float | None = None) -> "Heard":
        return cls(((text, 1.0),), t, Origin.KEYS)

    @property
    def text(self) -> str:
        return self.alternatives[0][0]

    @property
    def goes_on(self) -> bool:
        """Tell whether more words of its line follow."""
        return bool(self.line) and any(map(str.isalnum, self.line.rpartition(self.text)[2]))


def weighed(scored: Sequence[tuple[str, float]]) -> tuple[tuple[str, float], ...]:
    """Turn a recogniser's log scores into weights, dropping those too small to matter."""
    best = max(score for _, score in scored)
    odds: dict[str, float] = defaultdict(float)
    for text, score in scored:
        odds[text.strip()] += math.exp(score - best)
    total = sum(odds.values())
    shares = ((text, float(f"{each / total:.3g}")) for text, each in odds.items())
    return tuple(sorted((each for each in shares if each[1] > 1e-6), key=lambda each: -each[1]))


class Interpreter:
    def __init__(self, language: Language, cue: OwnPhrase = "", hold: OwnPhrase = "") -> None:
        self.language = language
        self._lexicons_by_phrases: dict[object, dict[Vocabulary, Lexicon]] = {}
        self._read = lru_cache(maxsize=4096)(reading)
        self.expect({Word.CUE: cue, Word.REVEAL: hold})

    def expect(self, own: Mapping[Word, OwnPhrase], signals: Signals | None = None) -> None:
        """Listen for these phrases of the performer's from now on, and for no others."""
        self._own, self._signals = own, signals
        self._lexicons = self._lexicons_by_phrases.setdefault((*own.items(), signals), {})
        self._before = Heard((("", 1.0),))  # It may hold the start of one of them.

    def lexicon(self, vocabulary: Vocabulary) -> Lexicon:
        if vocabulary not in self._lexicons:
            self._lexicons[vocabulary] = Lexicon(
                self.language, vocabulary, self._own, self._signals
            )
        return self._lexicons[vocabulary]

    def understand(self, heard: Heard, vocabulary: Vocabulary) -> Utterance:
        lexicon = self.lexicon(vocabulary)
        phrases = (*lexicon.own, *lexicon.signs)
        sums: dict[Tokens, float] = defaultdict(float)
        likeliest: dict[Tokens, Reading] = {}  # Texts that mean the same share its words.
        for text, weight in heard.alternatives:
            read = self._read(self._rejoined(text, heard.t, phrases), lexicon, heard.origin)
            likeliest.setdefault(read.tokens, read)
            sums[read.tokens] += weight * ODD ** odd_cards(read.tokens, lexicon)
        self._before = Heard.typed(self._rejoined(heard.text, heard.t, phrases), heard.t)
        total = sum(sums.values())
        readings = [
            likeliest[tokens]._replace(weight=each / total) for tokens, each in sums.items()
        ]
        readings.sort(key=lambda each: -each.weight)
        line = self._read(heard.line, lexicon, heard.origin).tokens
        amid_talk = bool(line) and not is_plain_list(line)
        nearly = nearly_said(words(heard.text), lexicon.own) if lexicon.own else frozenset()
        goes_on, weights = heard.goes_on, self.language.weights_for(vocabulary)
        return Utterance(
            tuple(readings), heard.t, heard.origin, amid_talk, nearly, goes_on, weights
        )

    def sounds_finished(self, text: str, vocabulary: Vocabulary) -> bool:
        """Tell whether a short pause after these words may be taken as the end."""
        lexicon = self.lexicon(vocabulary)
        tokens = self._read(text, lexicon, Origin.VOICE).tokens
        last = next((token for token in reversed(tokens) if token is not Word.NOISE), None)
        if isinstance(last, Number):  # "Twenty" and "five" may yet be "twenty-one" or a card.
            return last.value > 10 and last.value % 10 > 0
        if isinstance(last, Sign):
            return last.whole and last.part == last.of - 1
        return isinstance(last, Card) or last in (
            *CLOSING,
            *lexicon.commands,
            *lexicon.own.values(),
        )

    def sounds_doubtful(
        self, alternatives: Sequence[tuple[str, float]], vocabulary: Vocabulary
    ) -> bool:
        """Tell whether the alternatives disagree on which cards were named."""
        shares: dict[Tokens, float] = defaultdict(float)
        for text, weight in alternatives:
            tokens = self._read(text, self.lexicon(vocabulary), Origin.VOICE).tokens
            shares[
                tuple(token for token in tokens if isinstance(token, Card | Part | Fragment | Sign))
            ] += weight
        return max(shares.values()) < CLEAR

    def is_label(self, text: str) -> bool:
        """Tell a speaker's name, even "Jack", from speech such as "Correction"."""
        if len(words(text)) > 3 or f"[{text}]" in (NOISE, LOST, GAP):
            return False
        if any(phrase[0] in words(text) for phrase in self.lexicon(Vocabulary.SHOW).own):
            return False
        tokens = parse(text, self.lexicon(Vocabulary.SHOW))
        named = len(words(text)) == 1 or all(not word[0].islower() for word in text.split())
        return named and all(
            t is Word.TALK or (isinstance(t, Fragment) and not t.broken) for t in tokens
        )

    def _rejoined(self, text: str, t: float | None, own: Collection[Phrase]) -> str:
        """Put back the start of a cue, a hold or a signal's phrase that a pause has cut off."""
        if not own:
            return text
        said, before, then = words(text), words(self._before.text), self._before.t
        longest = LONGEST_PAUSE_IN_PHRASE + SECONDS_A_WORD * len(said)
        if t is not None and then is not None and t - then > longest:
            return text
        for phrase in own:
            for cut in range(1, len(phrase)):
                rest = phrase[cut : cut + len(said)]
                if before[-cut:] == phrase[:cut] and said and said[: len(rest)] == rest:
                    return " ".join((*phrase[:cut], text))
        return text


def odd_cards(tokens: Tokens, lexicon: Lexicon) -> int:
    jokers = sum(isinstance(token, Card | Part) and token.rank == JOKER for token in tokens)
    return _broken_cards(tokens) + (0 if lexicon.has_jokers else jokers)


def _broken_cards(tokens: Tokens) -> int:
    """Count the halves of cards, but not "king of Spain", nor one that is broken off to cancel."""
    excuses = (Word.TALK, Word.UNDO, *RESTARTS)
    return sum(
        isinstance(token, Fragment) and not (token.part.rank and after in excuses)
        for token, after in zip_longest(tokens, tokens[1:])
    )

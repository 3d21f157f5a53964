"""From passages, cut wherever a tool chose, to utterances, cut where the speaker paused."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import accumulate

from fifthcard_engine.utterances import Origin, Vocabulary, Word
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import words, written_card
from fifthcard_grammars.scanner import Scanner

from ...errors import BadInput
from . import Passage

# In seconds, as the ear has them.
PAUSE, SURE_PAUSE, LONGEST = 0.3, 1.2, 25.0
MOST_PIECES = 200  # For a file whose clock stands still.
NEAR = 60  # Characters on each side of a cut, which hold any card or phrase.
MENDING = (Word.NO, Word.NOT, Word.SORRY, Word.MEAN, Word.RATHER, Word.OOPS, Word.WRONG, Word.WAIT)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\.\.)[\"')\u201d]*(?:\s+|$)")
_PUNCTUATION = re.compile("[,.;:!?]")

Run = list[Passage]


def joined(language: Language, passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield each utterance as soon as it is known to be over. Only timed passages are joined."""
    words_whole = _runs(passages, partial(_parts_a_word, language), _ends_a_word)
    utterances = _runs(
        map(_glued, words_whole), partial(_is_one_breath, language), _ends_a_sentence
    )
    return (_spanning(run, _text(run)) for run in utterances)


def _runs(
    passages: Iterable[Passage], takes: Callable[[Run, Passage], bool], ends: Callable[[str], bool]
) -> Iterator[Run]:
    run: Run = []
    try:
        for passage in passages:
            joins = None not in (passage.start, passage.end) and not passage.alternatives
            if joins and run and not passage.text.strip():
                continue
            if run and not (joins and len(run) < MOST_PIECES and takes(run, passage)):
                yield run
                run = []
            run.append(passage)
            if not joins or ends(passage.text):
                yield run
                run = []
    except BadInput:
        yield from filter(None, [run])  # A file that is cut off is heard as far as it goes.
        raise
    yield from filter(None, [run])


def _spanning(run: Run, text: str) -> Passage:
    return run[0]._replace(text=text, end=run[-1].end)


def _glued(run: Run) -> Passage:
    return _spanning(run, "".join(each.text for each in run))


def _ends_a_word(text: str) -> bool:
    return not text[-1:].isalnum()


def sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(text.strip()) if each]


def _ends_a_sentence(text: str) -> bool:
    return not _SENTENCE_END.split(text.strip())[-1]


def _text(run: list[Passage]) -> str:
    return re.sub(
        r" (?=[,.;:!?]|'(?:s|d|t|m|ll|re|ve)\b)", "", " ".join(each.text.strip() for each in run)
    )


def _gap(before: Passage, after: Passage) -> float:
    assert before.start is not None and before.end is not None and after.start is not None
    if after.start < before.start:  # As when two files are pasted together.
        return before.start - after.start
    return round(after.start - max(before.start, before.end), 3)


def _is_one_breath(language: Language, run: Run, after: Passage) -> bool:
    before, gap = run[-1], _gap(run[-1], after)
    if gap >= SURE_PAUSE or (before.speaker and after.speaker not in ("", before.speaker)):
        return False
    if gap >= PAUSE or _gap(run[0], after) > LONGEST or _may_hide_a_pause(run, after):
        return _runs_on(language, _text(run[-4:])[-NEAR:], after.text[:NEAR])
    return True


def _may_hide_a_pause(run: Run, after: Passage) -> bool:
    """A cue of several words is often stretched over a pause. Unpunctuated, it is the only sign."""
    if any(_PUNCTUATION.search(each.text) for each in (*run, after)):
        return False
    return len(run[-1].text.split()) > 1 or bool(written_card(run[-1].text.strip().lower()))


def _runs_on(language: Language, before: str, after: str) -> bool:
    """Tell whether a cut falls inside a card or a phrase, or just before a correction."""
    cut = len(words(before))
    for lexicon in _lexicons(language):
        scanner = Scanner(f"{before} {after}", lexicon, Origin.TRANSCRIPT)
        terms = [(term, len(scanner.current().split())) for term, _ in scanner]
        starts = accumulate((length for _, length in terms), initial=0)
        following = dict(zip(starts, (*(term for term, _ in terms), None), strict=True))
        if cut not in following or following[cut] in MENDING:
            return True
    return False


def _parts_a_word(language: Language, run: Run, after: Passage) -> bool:
    """Know the pieces of a word, as "sp" and "ades"."""
    before = _glued(run)
    tail, head = re.search(r"\w+\Z", before.text[-NEAR:]), re.match(r"\w+", after.text)
    if not (tail and head) or _gap(before, after) >= PAUSE:
        return False
    first, rest, lexicon = tail[0].lower(), head[0].lower(), _lexicons(language)[0]
    if first + rest in (*lexicon.ranks, *lexicon.suits, "10"):
        return True
    if before.text.startswith(" "):  # Whisper begins each new word with a space.
        return first not in lexicon.suits and rest not in lexicon.ranks
    known, beginnings = _known_words(language)
    return rest not in known and first + rest in beginnings


@cache
def _lexicons(language: Language) -> list[Lexicon]:
    return [Lexicon(language, each) for each in (Vocabulary.SHOW, Vocabulary.STACK_TRICK)]


@cache
def _known_words(language: Language) -> tuple[set[str], set[str]]:
    """Return the words that mean something, and all their beginnings."""
    known = {
        word
        for each in _lexicons(language)
        for phrase, _ in each.phrases()
        for word in words(phrase)
    }
    known |= {*_lexicons(language)[0].ranks, *_lexicons(language)[0].suits}
    return known, {word[:length] for word in known for length in range(2, len(word) + 1)}

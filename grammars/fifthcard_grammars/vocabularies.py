"""What each dialogue listens for. A language gives the words for each kind that is named here."""

from dataclasses import dataclass, replace

from fifthcard_engine.utterances import Vocabulary

WEIGHTS, ANY_CARD_WEIGHTS = "weights.json", "any-card.json"


@dataclass(frozen=True)
class Wanted:
    talk: tuple[str, ...] = ()  # Of the language's `hear.talk`.
    words: tuple[str, ...] = ()  # Of its `hear.words`.
    alone: tuple[str, ...] = ()  # These count only in an utterance with no other talk.
    also: str = ""  # Its table in `hear.also`.
    cards: bool = False
    jokers: bool = False  # They are listened for as keenly as any card.
    numbers: bool = False
    counting: bool = False  # "One two" is not twelve, and the weights judge a number amid talk.
    places: bool = False
    fillers: bool = False
    signals: bool = False
    weights: str = WEIGHTS


_REPAIRS = ("no", "sorry", "mean", "rather", "oops", "wrong", "wait")
_EDITS = ("undo", "swap", "reverse", "right_to_left")
_TERMS = ("what_suit", "what_rank", "what_key", "what_clock", "what_signal", "what_stack")
_DRILLS = ("read", "arrange", "deck", "stack", "course")
_HELP = ("hint", "explain", "skip", "score", "stop", "help", "slower", "faster", "unknown", "why")
_COACHING = ("repeat", *_HELP, *_TERMS, *_DRILLS)
_COACHING_ALONE = ("repeat", "stop", "skip", *_DRILLS)
_IN_A_STACK = ("repeat", "next", "back", "top", "bottom", "uncut", "stop")

_SHOW = Wanted(
    talk=("lead_in", "then", "beside", "is", *_REPAIRS, "dismay", "not", *_EDITS, "yes", "miss"),
    words=("start_over", "new_round", "repeat"),
    alone=("repeat",),
    also="show",
    cards=True,
    places=True,
    fillers=True,
)
_CARD_DRILL = Wanted(
    talk=("lead_in", "then", "is", *_REPAIRS, "not", "undo"),
    words=("start_over", *_COACHING),
    alone=_COACHING_ALONE,
    cards=True,
)

WANTED = {
    Vocabulary.SHOW: _SHOW,
    Vocabulary.JOKER_SHOW: replace(_SHOW, jokers=True),
    Vocabulary.CARD_DRILL: _CARD_DRILL,
    Vocabulary.JOKER_DRILL: replace(_CARD_DRILL, jokers=True),
    # Apart from the others, so that nobody else's "hearts" can be taken for "heads".
    Vocabulary.COIN_DRILL: replace(
        _CARD_DRILL, jokers=True, words=(*_CARD_DRILL.words, "heads", "tails")
    ),
    Vocabulary.STACK_DRILL: Wanted(
        talk=("is", *_REPAIRS, "not"), words=_COACHING, alone=_COACHING_ALONE, numbers=True
    ),
    Vocabulary.STACK_TRICK: Wanted(
        talk=("lead_in", "is", *_REPAIRS, "not", "undo"),
        words=("start_over", *_IN_A_STACK),
        alone=_IN_A_STACK,
        also="stack_trick",
        cards=True,
        numbers=True,
        fillers=True,
    ),
    Vocabulary.ANY_CARD: Wanted(
        talk=("is", *_REPAIRS, "not", "yes"),
        words=("start_over", "new_round", "repeat", "bottom"),
        alone=("start_over", "new_round", "repeat", "bottom"),
        also="any_card",
        cards=True,
        numbers=True,
        counting=True,
        fillers=True,
        weights=ANY_CARD_WEIGHTS,
    ),
    Vocabulary.ROUTINE: Wanted(
        words=("start_over", "repeat", "next", "back", "stop"),
        alone=("repeat", "next", "back", "stop"),
        also="routine",
        fillers=True,
    ),
    Vocabulary.SIGNALS: Wanted(
        talk=("undo",),
        words=("start_over", "repeat"),
        alone=("repeat",),
        signals=True,
        fillers=True,
    ),
    Vocabulary.SIGNAL_DRILL: Wanted(
        talk=("undo",),
        words=("start_over", "repeat", *_HELP, "what_suit", "what_rank", "course"),
        alone=("repeat", "stop", "skip", "course"),
        signals=True,
    ),
}

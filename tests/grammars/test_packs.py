"""Every finished language has all that English has, and is fitted to its scripts."""

from string import Formatter

import pytest

from benchmarks.any_card import fit as any_card_fit
from benchmarks.any_card import scripts as any_card_scripts
from benchmarks.shows import fit, scripts
from fifthcard_engine import DECK
from fifthcard_engine.utterances import Origin, Sign, Vocabulary, Word
from fifthcard_grammars.language import ENGLISH, SHARED, codes, language, own_tables
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import words
from fifthcard_grammars.parser import parse
from fifthcard_grammars.signals import usual_signals
from fifthcard_grammars.vocabularies import WANTED

every_language = pytest.mark.parametrize("code", codes())
but_english = pytest.mark.parametrize("code", codes()[1:])

# What is inside these is each language's own affair.
OWN = {
    *(f"names.{key}" for key in ("numbers", "ordinals", "nth_digits", "forms", "genders")),
    *(
        f"hear.{key}"
        for key, value in language().hear.items()
        if key not in ("talk", "words", "typed", "also")
    ),
    *("names.inflections", "language.recognisers", "language.voices", "pages.typed_keys"),
    *("signals", "mnemonics"),
}
WORD_LISTS = ("hear.talk.", "hear.words.", "hear.typed.", "hear.also.")


def entries(value, path=""):
    """Yield each line or list of a pack, with its dotted name."""
    if (
        path in OWN
        or isinstance(value, str)
        or (isinstance(value, list) and path.startswith(WORD_LISTS))
    ):
        yield path, value
    else:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if path or key not in SHARED:
                yield from entries(inner, f"{path}.{key}".lstrip("."))


def blanks(text, spoken):
    """Return a line's blanks without their forms."""
    found = ((name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None)
    return {(name, "" if spec in spoken.forms else spec) for name, spec in found}


@but_english
def test_a_pack_has_each_line_and_blank_that_english_has(code):
    english, own = dict(entries(own_tables(ENGLISH))), dict(entries(own_tables(code)))
    assert sorted(english.keys() - own.keys()) == [], "These are missing."
    assert sorted(own.keys() - english.keys()) == [], "English has none of these."
    assert [name for name in own if type(own[name]) is not type(english[name])] == []
    lines = [name for name in own if isinstance(own[name], str)]
    unlike = [n for n in lines if blanks(own[n], language(code)) != blanks(english[n], language())]
    assert unlike == [], "These have other blanks than in English, or an unknown form."
    prose = [name for name in lines if sum(map(str.isalpha, own[name].split())) > 3]
    assert [name for name in prose if own[name] == english[name]] == [], "These are in English."


@every_language
def test_each_command_and_kind_of_talk_can_be_said(code):
    """A phrase has one meaning, so a kind can lose all of its own to others, as "è" does to "e"."""
    hear = language(code).hear
    for vocabulary, wanted in WANTED.items():
        meanings = {meaning for _, meaning in Lexicon(language(code), vocabulary).phrases()}
        kinds = (*wanted.talk, *wanted.words, *hear["also"].get(wanted.also, ()))
        assert [kind for kind in kinds if kind not in meanings] == [], vocabulary


@every_language
def test_what_a_closed_grammar_is_given_has_a_meaning(code):
    spoken = language(code)
    known = {words(text) for each in Vocabulary for text, _ in Lexicon(spoken, each).phrases()}
    given = (*spoken.hear["given"], *spoken.hear["given_sparingly"])
    assert [text for text in given if words(text) not in known] == []


@every_language
def test_no_listed_phrase_takes_the_start_of_a_card(code):
    spoken = language(code)
    show = Lexicon(spoken, Vocabulary.SHOW)
    for text, meaning in show.phrases():
        if isinstance(meaning, Word):
            for card in DECK[::14]:
                said = f"{text} {spoken.card(card)}"
                assert parse(said, show, Origin.VOICE)[-1] == card, said


@every_language
@pytest.mark.parametrize("vocabulary", [Vocabulary.SIGNALS, Vocabulary.SIGNAL_DRILL])
def test_the_code_for_second_sight_is_sound(code, vocabulary):
    signals, lexicon = usual_signals(language(code)), Lexicon(language(code), vocabulary)
    assert list(signals.near_pairs()) == []
    assert language(code).tables["mnemonics"].keys() <= {part.name for part in signals.parts}
    for card in DECK:
        tokens = parse(question := signals.question(card), lexicon)
        signs = [token for token in tokens if isinstance(token, Sign) and token.whole]
        assert signs == [lexicon.signs[each.heard] for each in signals.signal(card)], question
        assert {Word.UNDO, *lexicon.commands}.intersection(tokens) == set(signs), question


@but_english
def test_the_weights_were_fitted_to_these_scripts_and_general_weights(code):
    spoken, cure = language(code), f"Run `python -m benchmarks.%s.fit --language {code}`."
    stamp = scripts.folder(spoken).parent / fit.STAMP
    assert stamp.read_text().strip() == fit.stamp(spoken), cure % "shows"
    if any(any_card_scripts.scripts(spoken)):
        stamp = any_card_scripts.folder(spoken) / fit.STAMP
        assert stamp.read_text().strip() == any_card_fit.stamp(spoken), cure % "any_card"

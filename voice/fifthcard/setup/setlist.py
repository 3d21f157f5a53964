"""Settling what to perform: the settings, then the act file, then the command line."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from fifthcard_engine import Card, InvalidCard
from fifthcard_engine.tricks import TRICKS
from fifthcard_engine.tricks.water_and_wine import InvalidCount
from fifthcard_engine.utterances import Vocabulary, Word
from fifthcard_grammars.language import Language
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import words
from fifthcard_grammars.own_phrases import wordings
from fifthcard_grammars.parser import parse, parse_cards
from fifthcard_grammars.replies import Wordings

from ..errors import BadInput, Mistakes
from ..files.acts import Section, read_act
from ..files.borrowed import check_borrowed
from ..files.checking import checked, examples
from ..files.signals import check_apart, load_signals
from ..show.rules import THE_SHOW, Act, Rules
from .settings import Settings, check_phrase, found_in

SETTINGS = tuple(field.name for field in fields(Settings))
Options = Mapping[str, Any]


@dataclass(frozen=True)
class _PerShowOptions:
    """The options of a trick that are no settings, since they change from show to show."""

    rounds: Annotated[int, Meta(ge=1, le=1000)]
    bottom: str
    count: int


def lone(trick: str, saved: Settings, given: Options) -> tuple[Act, Settings]:
    """A saved cue or hold is the five-card show's, so another trick takes only those given."""
    if trick != THE_SHOW:
        saved = replace(saved, cue="", hold="")
    settings = saved.changed({**TRICKS[trick].defaults, **_settings_in(given)})
    return Act((_rules(trick, settings, _particulars_in(given)),)), settings


def from_file(
    path: Path, saved: Settings, given: Options, mistakes: Mistakes
) -> tuple[Act, Settings]:
    """Return as much of the act as is sound, and the settings for its stage."""
    overrides = _settings_in(given)
    file = read_act(path, SETTINGS, partial(_language, saved, overrides), mistakes)
    shared = _changed(file.language, saved, file.top, file.folder, mistakes)
    settings, tricks = shared.changed(overrides), []
    phrases = {
        key: file.own.get(key, settings.pack.hear[f"{key}_trick"]) for key in ("next", "previous")
    }
    for name, part in file.tricks:
        usual = shared.changed(TRICKS[name].defaults)
        chosen = _changed(file.language, usual, part, file.folder, mistakes).changed(overrides)
        particulars: dict[str, Any] = {}
        for key, value in _particulars_in(part.options).items():
            with mistakes.noted():
                particulars |= checked({key: value}, _PerShowOptions, part.where)
        with mistakes.noted(part.where):
            rules = _rules(name, chosen, particulars | _particulars_in(given))
            own = Wordings(file.top.lines | part.lines, file.own.get("name", ""), str(file.folder))
            tricks.append(replace(rules, wordings=own))
    for key, phrase in phrases.items():
        with mistakes.noted(file.top.where):
            _check_move(key, phrase, phrases, tricks)
    return Act(tuple(tricks), **phrases), settings


def _language(saved: Settings, overrides: Options, top: Options) -> Language:
    """Return the language that an act's lines are in. A mistake in it is reported with the rest."""
    with suppress(BadInput):
        saved = saved.changed({"language": top.get("language", saved.language)})
    return saved.changed(overrides).pack


def _settings_in(options: Options) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key in SETTINGS}


def _particulars_in(options: Options) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key not in SETTINGS}


def _changed(
    language: Language, settings: Settings, part: Section, folder: Path, mistakes: Mistakes
) -> Settings:
    for key, value in _settings_in(part.options).items():
        with mistakes.noted():
            check_borrowed(language, key, value, folder, part.where)
            settings = settings.changed(found_in(folder, {key: value}), part.where)
    return settings


def _rules(trick: str, settings: Settings, particulars: Options) -> Rules:
    options = TRICKS[trick].options
    own = {key: value for key, value in particulars.items() if key in options}
    if "bottom" in own:
        own["bottom"] = _card(settings.pack, own["bottom"])
    if "stack" in options:
        own["stack"] = settings.stacked()
    if "signals" in options:
        own["signals"] = load_signals(settings.pack, settings.signals)
        check_apart(settings.pack, own["signals"], {"cue": settings.cue, "hold": settings.hold})
    rules = replace(settings.rules(), trick=trick, **own, **TRICKS[trick].fixed)
    try:
        rules.turn().trick()
    except InvalidCount as error:
        raise BadInput(f"Water and wine: {error}.") from error
    return rules


def _card(language: Language, text: str) -> Card:
    try:
        (card,) = parse_cards(text, Lexicon(language, Vocabulary.SHOW))
    except (InvalidCard, ValueError) as error:
        cure = f"Write it like {examples(language)}."
        raise BadInput(f"bottom must be one card, not {text[:60]!r}. {cure}") from error
    return card


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


def _check_move(key: str, phrase: str, phrases: Mapping[str, str], tricks: list[Rules]) -> None:
    """A phrase that changes the trick must mean nothing else, in any trick."""
    check_phrase(key, phrase)
    others = {other: text for other, text in phrases.items() if other != key}
    for rules in tricks:
        for other, own in {**others, "cue": rules.cue, "hold": rules.hold}.items():
            if any(_spaced(phrase) in _spaced(text) for text in wordings(own)):
                raise BadInput(f"{key}: {phrase!r} is also in the {other} phrase. Change one.")
        if rules.signals:
            check_apart(rules.pack, rules.signals, {key: phrase})
        lexicon = Lexicon(rules.pack, rules.turn().trick().vocabulary, signals=rules.signals)
        tokens = parse(phrase, lexicon)
        command = Word.TALK not in tokens and lexicon.commands.intersection(tokens)
        if command or any(isinstance(token, Card) for token in tokens):
            raise BadInput(f"{key}: {phrase!r} means something else in {rules.trick}. Change it.")

"""The user's defaults: one TOML file, overridden by the options of a command."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from fifthcard_engine.stacks import Stack
from fifthcard_grammars.notation import words
from fifthcard_grammars.own_phrases import OwnPhrase, wordings

from ..errors import BadInput, cause
from ..files.checking import checked, language_code, refuse_unknown
from ..files.conventions import load_code
from ..files.stacks import load_stack
from ..files.text import read_toml, tidy_key, toml_text
from ..hearing import recognisers
from ..show.rules import Rules, TrickOptions
from ..system import folders

LONGEST_PHRASE = 12
MOST_WORDINGS = 50
RECOGNISERS = (recognisers.ALL, *recognisers.NAMES)
DEVICES = ("input", "output", "earpiece")
MAY_BE_PATHS = ("convention", "stack", "signals", "model", "voice")


@dataclass(frozen=True)
class Settings(TrickOptions):
    convention: str = "standard"
    model: str = ""
    recogniser: str = ""
    input: str = ""
    output: str = ""
    earpiece: str = ""
    voice: str = ""
    rate: Annotated[int, Meta(ge=80, le=400)] = 160
    ring: Annotated[float, Meta(ge=0, le=5)] = 0.4
    leak: bool = False
    stack: str = "stebbins"
    step: int = 3
    suits: str = "CHSD"
    signals: str = ""

    def changed(self, changes: Mapping[str, Any], source: str = "") -> "Settings":
        numbered = {key: str(changes[key]) for key in DEVICES if type(changes.get(key)) is int}
        new = replace(self, **checked({**changes, **numbered}, Settings, source))
        if recogniser := new.recogniser.lower():
            refuse_unknown([recogniser], RECOGNISERS, source, "a recogniser")
        language = language_code(new.language, source)
        cue, hold = _tidied(source + "cue", new.cue), _tidied(source + "hold", new.hold)
        return replace(new, recogniser=recogniser, language=language, cue=cue, hold=hold)

    def rules(self) -> Rules:
        if set(map(words, wordings(self.cue))) & set(map(words, wordings(self.hold))):
            raise BadInput("The cue and the hold phrase are the same. Choose two different ones.")
        convention = load_code(self.convention)
        earpiece = bool(self.earpiece)
        return Rules(convention, earpiece=earpiece, **self.trick_options())

    def stacked(self) -> Stack:
        return load_stack(self.pack, self.stack, self.step, self.suits)


def check_phrase(key: str, phrase: str) -> None:
    if not 0 < len(words(phrase)) <= LONGEST_PHRASE:
        raise BadInput(f"{key} must be a phrase of 1 to {LONGEST_PHRASE} words.")


def _tidied(key: str, phrase: OwnPhrase) -> OwnPhrase:
    """Check each wording. A lone one stays plain text, as logs and JSON have it."""
    if len(each := wordings(phrase)) > MOST_WORDINGS:
        raise BadInput(f"{key} may have at most {MOST_WORDINGS} wordings.")
    for wording in each:
        check_phrase(key, wording)
    return each if len(each) > 1 else "".join(each)


def path() -> Path:
    return folders.config() / "settings.toml"


def load() -> Settings:
    if not _exists():
        return Settings()
    return Settings().changed(found_in(path().parent, read_toml(path())), f"{path()}: ")


def found_in(folder: Path, table: Mapping[str, Any]) -> dict[str, Any]:
    """A file that is named in another lies beside it, wherever the command is run."""
    return {
        key: _found(folder, value) if key in MAY_BE_PATHS and isinstance(value, str) else value
        for key, value in table.items()
    }


def save(changes: Mapping[str, Any]) -> None:
    """Write some settings, keeping the others and any comments."""
    import tomlkit

    document = tomlkit.parse(toml_text(path()) if _exists() else "")
    for key, value in changes.items():
        spelt = next((old for old in document if tidy_key(old) == key), key)
        document[spelt] = _found(Path.cwd(), value) if key in MAY_BE_PATHS else value
    target = path().resolve()
    draft = target.with_suffix(".new")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(tomlkit.dumps(document), "utf-8")
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise BadInput(f"Cannot save {target}: {cause(error)}.") from error


def _found(folder: Path, name: str) -> str:
    """Return the whole path of a file in the folder. Any other name is returned as it is."""
    is_there = name and os.path.exists(folder / name)  # noqa: PTH110 (pathlib's can raise)
    return str((folder / name).resolve()) if is_there else name


def _exists() -> bool:
    try:
        return path().stat().st_size > 0
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise BadInput(f"Cannot read {path()}: {cause(error)}.") from error

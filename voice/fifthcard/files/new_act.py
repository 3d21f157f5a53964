"""The act that `act new` writes: a short one that runs, with all else in comments."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from fifthcard_engine.tricks import TRICKS
from fifthcard_grammars.language import ENGLISH, Language
from fifthcard_grammars.replies import fields_of

from ..errors import BadInput, cause
from .lines import lines_of


def write_new_act(language: Language, path: Path) -> None:
    text = language.tables["new_act"]["text"].replace(
        "<lines>", "\n".join(_commented_lines(language))
    )
    if language.code != ENGLISH:
        text = text.replace("\n\n", f'\n\nlanguage = "{language.code}"\n', 1)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise BadInput(f"{path} exists. Choose another name.") from error
    except OSError as error:
        with suppress(OSError):
            path.unlink()  # What was begun would block the next try.
        raise BadInput(f"Cannot write {path}: {cause(error)}.") from error


def _commented_lines(language: Language) -> Iterator[str]:
    left = dict(language.lines)
    groups = [(trick, lines_of(trick)) for trick in TRICKS]
    for title, names in (*groups, (language.tables["new_act"]["other_lines"], frozenset(left))):
        lines = {name: left.pop(name) for name in list(left) if name in names}
        yield from [f"\n# {title}"] if lines else []
        for name, wording in lines.items():
            fields = " ".join(f"{{{field}}}" for field in fields_of(language, name))
            yield f"# {name} = {json.dumps(wording, ensure_ascii=False)}  # {fields}"

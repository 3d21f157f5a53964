"""Opening text however it was saved: in any usual encoding, with any line ending."""

import io
import os
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, cast

from ..errors import BadInput, cause
from . import toml_slips

HEAD = 200_000  # Bytes from which the encoding is judged.
LONGEST_LINE = 1_000_000
LARGEST_TOML = 100_000
# A few accents in a short file would fit dozens of rarer code pages as well.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNSEEN = re.compile(r"\ufeff|\x1b\[[0-9;]*m")  # Stray byte-order marks, and terminal colours.
_WORD_PROCESSED = str.maketrans("\xa0", " ", "\ufeff\u200b\x1a")
_FENCE = re.compile(r"(?m)^```\w* *$")  # Markdown's, copied along with an example.


def named_file(name: str) -> Path | None:
    """Return the file that a setting names, unless it can only be a mistyped built-in name."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib's raises on "~nobody")
    is_file = path.suffix or len(path.parts) > 1 or os.path.isfile(path)  # noqa: PTH113
    return path if is_file else None


def lies_in(folder: Path, path: Path) -> bool:
    """Tell whether a path stays inside a folder, wherever its links and `..` lead."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


@contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for `-`, refusing an empty one."""
    try:
        source = sys.stdin.fileno() if name == "-" else name
        stream = io.BufferedReader(io.FileIO(source, closefd=name != "-"), HEAD)
    except OSError as error:
        raise BadInput(f"{name}: {cause(error)}. Check the name.") from error
    with stream:
        if not stream.peek(1):
            raise BadInput(f"{name} is empty.")
        yield cast(io.BufferedReader, stream)


def as_text(stream: io.BufferedReader, name: str) -> TextIO:
    import chardet

    head = stream.peek(HEAD)
    found = chardet.detect(head, include_encodings=ENCODINGS)["encoding"]
    # It names none for a terminal's colours, and what begins as ASCII may go on with a suit sign.
    encoding = found if found and found != "ascii" else "utf-8"
    start = head[:4096].decode(encoding, "replace")
    if _CONTROL.search(start) or start.startswith(("%PDF", "{\\rtf")):
        raise BadInput(f"{name} is not plain text or a recording. Save it as UTF-8 text.")
    return cast(TextIO, io.TextIOWrapper(stream, encoding, "replace"))


class Lines:
    """A text's lines, tidied and numbered, with a look at the next before it is taken."""

    def __init__(self, text: TextIO, name: str) -> None:
        self.name, self.number = name, 0
        self._text, self._ahead = text, ""

    def __iter__(self) -> Iterator[str]:
        return (line.lstrip() for line in self.indented())

    def indented(self) -> Iterator[str]:
        """Keep the tabs that begin a line, since in a table they stand for empty cells."""
        while raw := self.take():
            if len(raw) > LONGEST_LINE:
                raise self.error(f"over {LONGEST_LINE:,} characters. Split it")
            if "\0" in raw:
                raise self.error("damaged or not text from here on")
            yield _tidied(raw)

    def peek(self) -> str | None:
        self._ahead = self._ahead or self._text.readline(LONGEST_LINE + 1)
        return _tidied(self._ahead).lstrip() if self._ahead else None

    def take(self) -> str:
        """Return the next line as it is, or the next piece of a very long one."""
        raw, self._ahead = self._ahead or self._text.readline(LONGEST_LINE + 1), ""
        self.number += bool(raw)
        return raw

    def error(self, problem: str) -> BadInput:
        return BadInput(f"{self.name}, line {self.number}: {problem}.")


def _tidied(line: str) -> str:
    return _UNSEEN.sub("", line).rstrip().strip("\x1a")


def read_small(path: Path) -> str:
    with opened(str(path)) as stream:
        text = as_text(stream, str(path)).read(LARGEST_TOML + 1)
    if len(text) > LARGEST_TOML:
        raise BadInput(f"{path} is over {LARGEST_TOML:,} characters. Is it the right file?")
    return _FENCE.sub("", _UNSEEN.sub("", text).translate(_WORD_PROCESSED))


def toml_text(path: Path) -> str:
    return toml_slips.straightened(read_small(path))


def read_toml(path: Path) -> dict[str, Any]:
    text = toml_text(path)
    try:
        table = tomllib.loads(text)
        repr(table)  # Fails on a huge hexadecimal number, which no later message could quote.
    except tomllib.TOMLDecodeError as error:
        number, problem = toml_slips.placed(error, text)
        raise BadInput(f"{path}, line {number}: {problem}.") from error
    except RecursionError as error:
        raise BadInput(f"{path} is nested too deeply. {toml_slips.EXAMPLE}") from error
    except ValueError as error:
        raise BadInput(f"{path} has a number thousands of digits long. Correct it.") from error
    if line := toml_slips.misread_path(text):
        raise BadInput(f"{path}, line {line}: {toml_slips.BACKSLASH}.")
    tidy = {tidy_key(key): value for key, value in table.items()}
    if len(tidy) < len(table):
        raise BadInput(f"{path} gives a setting twice, in different spellings. Keep one.")
    return tidy


def tidy_key(key: str) -> str:
    return key.strip().lower().replace("-", "_")

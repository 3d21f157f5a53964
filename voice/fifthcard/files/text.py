"""Opening text however it was saved: UTF-8, UTF-16, UTF-32 or Windows-1252, any line ending."""

import codecs
import io
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, cast

from ..errors import BadInput, cause

HEAD = 4096
LONGEST_LINE = 1_000_000
LARGEST_TOML = 100_000
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNSEEN = re.compile(r"\ufeff|\x1b\[[0-9;]*m")  # Stray byte-order marks, and terminal colours.
_WORD_PROCESSED = str.maketrans("\u201c\u201d\u2018\u2019\xa0", "\"\"'' ", "\ufeff\u200b\x1a")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return bytes(error.object[error.start : error.end]).decode("cp1252", "replace"), error.end


codecs.register_error("windows-1252", _as_windows_1252)


@contextmanager
def opened(name: str) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for `-`, refusing an empty one."""
    try:
        source = sys.stdin.fileno() if name == "-" else name
        stream = open(source, "rb", closefd=name != "-")  # noqa: SIM115
    except OSError as error:
        raise BadInput(f"{name}: {cause(error)}. Check the name.") from error
    with stream:
        if not stream.peek(1):
            raise BadInput(f"{name} is empty.")
        yield stream


def as_text(stream: io.BufferedReader, name: str) -> TextIO:
    head = stream.peek(HEAD)[:HEAD]
    encoding = _encoding(head)
    if _CONTROL.search(head.decode(encoding, "replace")) or head.startswith((b"%PDF", b"{\\rtf")):
        raise BadInput(f"{name} is not plain text or a recording. Save it as a text file.")
    errors = "windows-1252" if encoding == "utf-8-sig" else "replace"
    return cast(TextIO, io.TextIOWrapper(stream, encoding, errors))


def _encoding(head: bytes) -> str:
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > min(even, odd) * 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8-sig"


def lines(text: TextIO, name: str, start: str = "") -> Iterator[tuple[int, str]]:
    """Yield numbered lines. `start` is what was already read of the first."""
    number = 0
    while line := start if start.endswith("\n") else start + text.readline(LONGEST_LINE + 1):
        number, start = number + 1, ""
        if len(line) > LONGEST_LINE:
            raise BadInput(f"{name}, line {number}: over {LONGEST_LINE:,} characters. Split it.")
        if "\0" in line:
            raise BadInput(f"{name}, line {number}: damaged or not text from here on.")
        yield number, _UNSEEN.sub("", line).strip().strip("\x1a")


def read_small(path: Path) -> str:
    with opened(str(path)) as stream:
        text = as_text(stream, str(path)).read(LARGEST_TOML + 1)
    if len(text) > LARGEST_TOML:
        raise BadInput(f"{path} is over {LARGEST_TOML:,} characters. Is it the right file?")
    return text.translate(_WORD_PROCESSED)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_small(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        example = 'Write one setting a line, with text in quotes: name = "value"'
        raise BadInput(f"{path}: {error}. {example}") from error
    tidy = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
    if len(tidy) < len(table):
        raise BadInput(f"{path} gives a setting twice, in different spellings. Keep one.")
    return tidy

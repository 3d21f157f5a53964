"""The slips of people who write TOML by hand: mending those that are plain, placing the rest."""

import re
import tomllib
from itertools import islice

EXAMPLE = 'Write one setting a line, with text in quotes: name = "value"'
BACKSLASH = (
    r"""a backslash in "double quotes" is special. Use single quotes: 'C:\tricks\mine.txt'"""
)
UNQUOTED = "the closing quotation mark is missing"
_DOUBLE, _SINGLE = '"\u201c\u201d\u201e', "'\u2018\u2019"
# What may follow a string, which tells its last quotation mark from those inside it.
_AFTER = rf"(?=[ \t]*(?:[\]}}#=\n]|\Z|,[ \t]*(?:[{_DOUBLE}{_SINGLE}\]#\n]|[\w.-]+ *=)))"
_TOKEN = re.compile(
    r"#.*|\"\"\"[\s\S]*?(?:\"{3,5}|\Z)|'''[\s\S]*?(?:'{3,5}|\Z)"
    r"|\"(?P<straight>(?:[^\"\\\n]|\\.)*+)\"|'[^'\n]*'"
    rf"|[{_DOUBLE}](?P<double>.*?)[{_DOUBLE}]{_AFTER}"
    rf"|[{_SINGLE}](?P<single>.*?)[{_SINGLE}]{_AFTER}"
    rf"|(?P<open>[{_DOUBLE}{_SINGLE}]).*"
)
_MEANT_ESCAPE = re.compile(r'\\[\\"]|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}')
_PATH = re.compile(r"^(?:[A-Za-z]:|\.\.?|~)\\|\\[^\\]*\w\.[a-z]\w{1,3}\s*(?:$|\])")
_PATH_KEY = re.compile(r"(?i)\b(?:convention|model|stack|voice)\s*=\s*$")
_SPANS_LINES = re.compile(r"=\s*(\[|\"\"\"|''')")
_STATEMENT = re.compile(r"\s*([\w.-]+\s*=|\[+[\w. -]+\]+\s*(#|$))")


def straightened(text: str) -> str:
    """Straighten a word processor's quotes around a string, and keep those inside one."""

    def straight(token: re.Match[str]) -> str:
        if token["double"] is not None:
            return f'"{token["double"]}"'
        return token[0] if token["single"] is None else f"'{token['single']}'"

    return _TOKEN.sub(straight, text)


def misread_path(text: str) -> int | None:
    r"""Return the line of a path such as "D:\tricks\new", where TOML sees a tab and a newline."""
    for token in _TOKEN.finditer(text):
        if "\\" in (string := _MEANT_ESCAPE.sub("", token["straight"] or "")):
            before = text[max(0, token.start() - 40) : token.start()]
            if _PATH.search(string) or _PATH_KEY.search(before):
                return text.count("\n", 0, token.start()) + 1
    return None


def placed(error: tomllib.TOMLDecodeError, text: str) -> tuple[int, str]:
    """Return the line that is wrong, which may lie before the one where reading stopped."""
    lines = text.rstrip().split("\n")
    problem, _, place = str(error).rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if problem == 'Expected "\'"':  # Python looks for the closing mark through the whole file.
        opened = (token.start() for token in _TOKEN.finditer(text) if token["open"])
        return text.count("\n", 0, next(opened, 0)) + 1, UNQUOTED
    begun = _beginning(lines, number)
    if "\\" in lines[number - 1] and re.search(
        "hex value|Unescaped|Unicode|Illegal|Unterm", problem
    ):
        return number, BACKSLASH
    if begun and (not found or (begun < number and _STATEMENT.match(lines[number - 1]))):
        return begun, "the bracket or the quotes that open here are never closed"
    if (
        begun
        and begun < number
        and problem == "Unclosed array"
        and _begins(place, lines[number - 1])
    ):
        filled = (n for n in range(number - 1, 0, -1) if lines[n - 1].strip()[:1] not in "#")
        return next(filled), "a comma is missing at the end"
    if re.match(r"""(Illegal|Found invalid) character .\\n|Unterminated""", problem):
        return number, UNQUOTED
    return number, f"{problem}. {EXAMPLE}"


def _begins(place: str, line: str) -> bool:
    return place.endswith(f"column {len(line) - len(line.lstrip()) + 1})")


def _beginning(lines: list[str], number: int) -> int | None:
    """Return the line that opened a list or a long string which is still open at this one."""
    openings = (n for n in range(number, 0, -1) if _SPANS_LINES.search(lines[n - 1]))
    for opening in islice(openings, 20):
        if _is_valid(lines[: opening - 1]):
            return opening if opening == number or not _is_valid(lines[: number - 1]) else None
    return None


def _is_valid(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError:
        return False
    return True

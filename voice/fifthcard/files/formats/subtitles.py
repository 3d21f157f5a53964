"""The subtitles of video editors and broadcasters: SubStation and SAMI."""

from collections.abc import Iterator

from fifthcard_grammars.interpreter import Interpreter

from ...errors import BadInput
from ..text import Lines
from . import Passage, held, unfenced
from .cues import Cue, spoken


def opens(line: str) -> bool:
    return line.lower().startswith(("[script info]", "<sami>"))


def read(lines: Lines, interpreter: Interpreter) -> Iterator[Passage]:
    import pysubs2

    text = "\n".join(held(unfenced(lines), lines.name, "lines"))
    try:
        events = sorted(pysubs2.SSAFile.from_string(text).get_text_events())
    except Exception as error:  # Each of its parsers fails in ways of its own.
        problem = "is cut off, or not subtitles of a known kind. Save it as SRT"
        raise BadInput(f"{lines.name} {problem}.") from error
    cues = (Cue(e.start / 1000, e.end / 1000, e.plaintext.splitlines()) for e in events)
    return spoken(cues, interpreter.is_label)

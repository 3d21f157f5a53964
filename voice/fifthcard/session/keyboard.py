"""The keyboard: whole lines from a pipe, or key by key from a terminal."""

import codecs
import contextlib
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator

from .live import Control, Inbox

LONGEST_LINE = 10_000
_ESCAPE = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|O.)?")


class Keyboard:
    """In a terminal, Space on an empty line pauses and resumes, and Ctrl-D ends the show."""

    def __init__(self, inbox: Inbox, echo: Callable[[str], None] | None) -> None:
        """`echo` draws the unfinished line. Without it the terminal does so itself."""
        self._inbox, self._echo, self._line = inbox, echo, ""

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        with contextlib.ExitStack() as stack:
            by_key = self._echo is not None and os.isatty(0)
            if by_key and sys.platform != "win32":
                stack.enter_context(_unbuffered())
            threading.Thread(target=self._read, args=(by_key,), daemon=True).start()
            yield

    def _read(self, by_key: bool) -> None:
        for text in _keys() if by_key else _chunks():
            for key in _ESCAPE.sub("", text):
                self._press(key, by_key)
            if by_key and self._echo:
                self._echo(self._line)
        self._press("\n", by_key)
        self._inbox.put(Control.NO_MORE_KEYS)

    def _press(self, key: str, by_key: bool) -> None:
        if key in "\r\n":
            if line := self._line.partition("#")[0].strip():
                self._inbox.put(line)
            self._line = ""
        elif by_key and key == " " and not self._line:
            self._inbox.put(Control.TOGGLE_PAUSE)
        elif by_key and key == "\x04":
            self._inbox.put(Control.QUIT)
        elif key in "\x7f\b\x15":
            self._line = "" if key == "\x15" else self._line[:-1]
        elif len(self._line) < LONGEST_LINE:
            self._line += key if key.isprintable() else " "


def _chunks() -> Iterator[str]:
    # Reading the descriptor itself, since a thread stuck in sys.stdin would abort the exit.
    decoder = codecs.getincrementaldecoder("utf-8-sig")("replace")
    with contextlib.suppress(OSError):
        while chunk := os.read(0, 4096):
            yield decoder.decode(chunk)


def _keys() -> Iterator[str]:
    if sys.platform == "win32":
        import msvcrt

        while True:
            yield msvcrt.getwch().replace("\x03", "\x04")
    yield from _chunks()


@contextlib.contextmanager
def _unbuffered() -> Iterator[None]:
    assert sys.platform != "win32"
    import termios
    import tty

    before = termios.tcgetattr(0)
    tty.setcbreak(0)
    try:
        yield
    finally:
        with contextlib.suppress(termios.error):
            termios.tcsetattr(0, termios.TCSADRAIN, before)

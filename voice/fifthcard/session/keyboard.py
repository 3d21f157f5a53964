"""The keyboard: whole lines from a pipe, or key by key from a terminal or a clicker."""

import contextlib
import math
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from ..show.inbox import Control, Inbox

if TYPE_CHECKING:
    from prompt_toolkit.input import Input

LONGEST_LINE = 10_000
TICK = 0.02
# A clicker's B pauses, but B also begins "back" and "BJ". It counts as a click once no letter has
# followed for a moment, and a slow typist's next letter still takes the click back.
B_IS_A_CLICK_AFTER, B_IS_FORGOTTEN_AFTER = 0.4, 2.5
CONTROLS = {
    "pagedown": Control.GO,
    "right": Control.GO,
    "down": Control.GO,
    "pageup": Control.BACK,
    "left": Control.BACK,
    "up": Control.BACK,
    "c-d": Control.QUIT,
}
_ESCAPE = re.compile(r"\x1b(\[[0-9;?]*[ -/]*[@-~]|O.)?")


class Keyboard:
    def __init__(self, inbox: Inbox, echo: Callable[[str], None] | None) -> None:
        """`echo` draws the unfinished line. Without it, the line is drawn on standard error."""
        self._inbox, self._echo = inbox, echo or _draw
        self._done = threading.Event()

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        if not os.isatty(0):
            threading.Thread(target=self._read_lines, daemon=True).start()
            yield
            return
        from prompt_toolkit.input import create_input

        terminal = create_input()
        with terminal.raw_mode():
            threading.Thread(target=self._read_keys, args=(terminal,), daemon=True).start()
            try:
                yield
            finally:
                self._done.set()

    def _read_lines(self) -> None:
        # Not sys.stdin, since a thread that is stuck in that would abort the exit.
        with (
            contextlib.suppress(OSError),
            open(0, encoding="utf-8-sig", errors="replace", closefd=False) as pipe,
        ):
            while line := pipe.readline(LONGEST_LINE):
                _submit(_ESCAPE.sub("", line), self._inbox)
        self._inbox.put(Control.NO_MORE_KEYS)

    def _read_keys(self, terminal: "Input") -> None:
        typing = Typing(self._inbox)
        while not terminal.closed and not self._done.wait(TICK):
            before = typing.line
            for press in terminal.read_keys() or terminal.flush_keys():
                key = getattr(press.key, "value", press.key)
                if key == "c-c":  # A raw terminal no longer sends the signal itself.
                    signal.raise_signal(signal.SIGINT)
                typing.press(key, time.monotonic())
            typing.wait(time.monotonic())
            if typing.line != before:
                self._echo(typing.line)
        self._inbox.put(Control.NO_MORE_KEYS)


class Typing:
    """Turns keys, under prompt_toolkit's names, into lines and controls."""

    def __init__(self, inbox: Inbox) -> None:
        self._inbox, self.line = inbox, ""
        self._b_at = -math.inf  # When the last key was pressed, if it was a B on an empty line.

    def press(self, key: str, now: float) -> None:
        is_letter = len(key) == 1 and key.isalpha() and key not in "bB"
        if key in (*CONTROLS, "b", "B"):
            self.wait(math.inf)
        elif is_letter and not self.line and now - self._b_at < B_IS_FORGOTTEN_AFTER:
            self._inbox.put(Control.TOGGLE_PAUSE)
            self.line = "b"
        self._b_at = now if key in ("b", "B") and not self.line else -math.inf
        self._edit(key)

    def wait(self, now: float) -> None:
        if self.line and now - B_IS_A_CLICK_AFTER > self._b_at > -math.inf:
            self.line = ""
            self._inbox.put(Control.TOGGLE_PAUSE)

    def _edit(self, key: str) -> None:
        match key:
            case _ if key in CONTROLS:
                self._inbox.put(CONTROLS[key])
            case " " | "." if not self.line:
                self._inbox.put(Control.TOGGLE_PAUSE)
            case "c-m" | "c-j":
                _submit(self.line, self._inbox)
                self.line = ""
            case "c-h":
                self.line = self.line[:-1]
            case "c-u" | "escape":
                self.line = ""
            case "c-i" if self.line:
                self.line += " "
            case _ if len(key) == 1 and len(self.line) < LONGEST_LINE:
                self.line += key


def _submit(line: str, inbox: Inbox) -> None:
    text = "".join(each if each.isprintable() else " " for each in line.partition("#")[0])
    if text := text.strip():
        inbox.put(text)


def _draw(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)

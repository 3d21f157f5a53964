import os
import pty
import subprocess
import termios

import pytest

from fifthcard.session.keyboard import Typing
from fifthcard.show.inbox import Control, Inbox
from tests.support.product import COMMAND

PAUSE, ENTER = Control.TOGGLE_PAUSE, "c-m"


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ([*"back", ENTER, *"BJ", ENTER], ["back", "BJ"]),
        ([*"5s. club b", ENTER], ["5s. club b"]),
        ([".", " ", "b", 1], [PAUSE] * 3),
        (["B", "B", 1], [PAUSE] * 2),
        (["b", "pagedown"], [PAUSE, Control.GO]),
        (["b", 1, *"ack", ENTER], [PAUSE, PAUSE, "back"]),
        (["b", 5, *"jh", ENTER], [PAUSE, "jh"]),
        (["b", "c-h", *"jh", ENTER, 1], ["jh"]),
        (["5", "left", "f5", "s", ENTER], [Control.BACK, "5s"]),
        (["down", "up"], [Control.GO, Control.BACK]),
        ([*"junk", "escape", *"5s # mine", ENTER], ["5s"]),
    ],
)
def test_a_clicker_and_a_typist_share_the_keyboard(keys, wanted):
    typing, now = Typing(inbox := Inbox()), 0.0
    for key in keys:
        now += 0.1 if isinstance(key, str) else key
        typing.press(key, now) if isinstance(key, str) else typing.wait(now)
    assert [inbox.get() for _ in range(inbox.qsize())] == wanted


LISTENER = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits it ignored.
from fifthcard.session.keyboard import Keyboard
from fifthcard.show.inbox import Inbox
with Keyboard(inbox := Inbox(), None).listening():
    print("ready", flush=True)
    try:
        while True:
            try:
                print(inbox.get(timeout=0.05), flush=True)
            except __import__("queue").Empty:
                pass
    except KeyboardInterrupt:
        print("interrupted")
"""


def test_a_real_terminal_gives_the_clickers_keys_and_is_left_as_it_was():
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    command = [COMMAND[0], "-c", LISTENER]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, text=True) as listener:
        try:
            assert listener.stdout.readline() == "ready\n"
            for keys, wanted in {
                "\x1b[6~": Control.GO,
                "\x1b[C": Control.GO,
                "\x1b[5~": Control.BACK,
                "\x1b[B": Control.GO,
                "\x1b[A": Control.BACK,
                "\x1bOD": Control.BACK,
                "bx\x7fack 5♠\r": "back 5♠",
                "b": PAUSE,
                "\x03": "interrupted",
            }.items():
                os.write(ours, keys.encode())
                assert listener.stdout.readline() == f"{wanted}\n"
            listener.wait(10)
        finally:
            listener.kill()
    assert termios.tcgetattr(theirs) == before

"""Ending a live session in good order when the system asks."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..show.inbox import Control, Inbox


@contextmanager
def ending_on_signals(inbox: Inbox) -> Iterator[threading.Event]:
    """Turn Ctrl-C into an orderly end. A second one interrupts whatever is in the way.

    Any other signal does the same, and sets the event.
    """
    terminated = threading.Event()

    def end(number: int, _: object) -> None:
        if number != signal.SIGINT:
            terminated.set()
        inbox.put(Control.QUIT)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    wanted = (signal.SIGINT, signal.SIGTERM, *([] if sys.platform == "win32" else [signal.SIGHUP]))
    before = {number: signal.signal(number, end) for number in wanted}
    try:
        yield terminated
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

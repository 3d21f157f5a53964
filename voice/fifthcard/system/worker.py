"""Child processes for the libraries that can hang or crash. Killing one is always safe."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

PATIENCE = 0.1  # Windows cannot interrupt an untimed wait.


class WorkerFailed(Exception):
    """It died, fell silent or reported an error."""


class Failed(NamedTuple):
    reason: str


class Worker:
    """The parent's end. The child is a module that calls `serve`."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA and espeak chatter there.
            # Ctrl-C is for the parent. Each platform ignores the other's way of saying so.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for pump in (self._read, self._write):
            threading.Thread(target=pump, daemon=True).start()

    def send(self, *request: object) -> None:
        self._requests.put(request)

    def poll(self, timeout: float) -> Any:
        """Return the next reply, or None if there is none yet."""
        try:
            reply = self._replies.get(timeout=timeout)
        except queue.Empty:
            return None
        if isinstance(reply, Failed):
            raise WorkerFailed(reply.reason)
        return reply

    def receive(self, timeout: float) -> Any:
        for _ in range(max(1, round(timeout / PATIENCE))):
            if (reply := self.poll(PATIENCE)) is not None:
                return reply
        self.close()
        raise WorkerFailed("it stopped responding")

    def ask(self, *request: object, timeout: float) -> Any:
        self.send(*request)
        return self.receive(timeout)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._requests.put(None)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(Failed("it stopped unexpectedly"))

    def _write(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            for request in iter(self._requests.get, None):
                pickle.dump(request, pipe)
                pipe.flush()


def serve(answer: Callable[..., Iterator[object]]) -> None:
    """The child's end: send back whatever `answer` yields for each request."""
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Libraries print, and must not print into the pipe.
    # On Windows, loading a library hangs while a thread waits on standard input (CPython 78961).
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)  # The parent has gone, so even a stuck child goes too.

    def reply(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            for message in answer(*requests.get()):
                reply(message)
        except Exception as error:
            reply(Failed(str(error) or type(error).__name__))

"""Playing clips on one chosen device, and on no other."""

import time
from collections.abc import Callable

from ..errors import Missing
from ..system.worker import WorkerFailed
from .devices import START_WITHIN, Device, find, sound_worker
from .keeper import Keeper
from .portaudio import ENDED, STARTED
from .samples import Converter, from_pcm, pcm

CLIP_RATE = 22_050
GRACE = 2.0
TICK = 0.02

# Called as a clip plays, with the seconds played so far. It returns False to stop the clip.
Watcher = Callable[[float], bool]


def seconds(clip: bytes) -> float:
    return len(clip) / 2 / CLIP_RATE


class Player:
    def __init__(self, wanted: str) -> None:
        """Start looking for the device. `open` waits for it."""
        self._wanted: str | Device = wanted
        self._worker = sound_worker()
        self._device: Device | None = None
        self._keeper = Keeper()
        self._closed = False

    def open(self, timeout: float = START_WITHIN) -> Device:
        if self._device is None:
            if not self._worker.alive:
                self._worker = sound_worker()
            try:
                self._device = find(self._worker, "output", self._wanted, timeout)
            except Missing:
                self._worker.close()
                raise
            self._wanted = self._wanted and self._device
            self._keeper.hold(self._device, timeout)
        return self._device

    def play(self, clip: bytes, watch: Watcher = lambda _: True) -> None:
        """Play mono 16-bit sound to its end. An empty clip checks that the device is there."""
        for last_try in (self._device is None, True):  # The second try has a new worker.
            if self._closed:
                return
            if self._wanted and self._device:  # Its number may have passed to another device.
                self._device = None
                self._worker.send("list again")
            try:
                self._play(self.open(GRACE), clip, watch)
                return
            except (Missing, WorkerFailed) as error:
                self._device = None
                self._worker.close()
                self._keeper.release()
                if last_try and not self._closed:
                    raise Missing(f"Cannot play the sound: {error}") from error

    def close(self) -> None:
        """Stop at once, for good. This may be called from any thread."""
        self._closed = True
        self._worker.close()
        self._keeper.release()

    def _play(self, device: Device, clip: bytes, watch: Watcher) -> None:
        converter = Converter(CLIP_RATE, device.rate)
        sound = pcm(converter(from_pcm(clip))) + pcm(converter.rest()) if clip else b""
        self._worker.send("play", device.index, device.rate, device.channels, sound)
        started, deadline = None, time.monotonic() + seconds(clip) + GRACE
        while (reply := self._worker.poll(TICK)) != ENDED:
            now = time.monotonic()
            started = now if reply == STARTED else started
            if started is not None and not watch(now - started):
                # Only killing it stops a write. Its successor starts now, to be ready in time.
                self._worker.close()
                self._worker, self._device = sound_worker(), None
                return
            if now > deadline:
                raise WorkerFailed("it stopped responding")

"""A microphone that notices when it is lost, and keeps trying to come back."""

import contextlib
import threading
import time
from typing import NamedTuple

from ..errors import Missing
from ..system.worker import Worker, WorkerFailed
from .devices import START_WITHIN, Device, find, sound_worker
from .samples import Block, Converter, from_pcm

LOST_AFTER = 1.5  # Unplugging gives no signal; the sound simply stops coming.
RETRY_AFTER = 0.5


class Capture(NamedTuple):
    block: Block
    at: float  # On the monotonic clock.


class Microphone:
    def __init__(self, wanted: str) -> None:
        """Start looking for the device. `find` waits for it."""
        self._wanted: str | Device = wanted
        self._worker: Worker = sound_worker()
        self._converter: Converter | None = None
        self._channels, self._heard_at = 1, time.monotonic()
        self._closed = threading.Event()

    @property
    def lost(self) -> bool:
        return self._converter is None

    def find(self) -> Device:
        return find(self._worker, "input", self._wanted)

    def open(self, device: Device) -> None:
        try:
            request = ("record", device.index, device.rate, device.channels)
            self._channels = self._worker.ask(*request, timeout=START_WITHIN)
        except WorkerFailed as error:
            cure = "Close other programs that use it, or choose another with --input."
            raise Missing(
                f"Cannot open the microphone {device.name!r} ({error}). {cure}"
            ) from error
        self._wanted = self._wanted and device  # The default may be another device next time.
        self._converter, self._heard_at = Converter(device.rate), time.monotonic()

    def read(self, timeout: float) -> Capture | None:
        if self._converter is None:
            time.sleep(timeout)
            return None
        try:
            captured = self._worker.poll(timeout)
            if captured is None and time.monotonic() - self._heard_at > LOST_AFTER:
                raise WorkerFailed
        except WorkerFailed:
            self._converter = None
            threading.Thread(target=self._recover, daemon=True).start()
            return None
        if captured is None:
            return None
        data, overflowed, at = captured
        self._heard_at = time.monotonic()
        return Capture(Block(self._converter(from_pcm(data, self._channels)), overflowed), at)

    def close(self) -> None:
        self._closed.set()
        self._worker.close()

    def _recover(self) -> None:
        while self.lost and not self._closed.wait(RETRY_AFTER):
            self._worker.close()
            self._worker = sound_worker()
            with contextlib.suppress(Missing):
                self.open(self.find())

"""Playing clips on one chosen device, and on no other."""

from ..errors import Missing
from ..worker import WorkerFailed
from .devices import START_WITHIN, Device, choose, listed, sound_worker
from .samples import Converter, from_pcm, pcm

CLIP_RATE = 22_050
GRACE = 2.0


class Player:
    def __init__(self, wanted: str) -> None:
        """Start looking for the device. `open` waits for it."""
        self._wanted: str | Device = wanted
        self._worker = sound_worker()
        self._device: Device | None = None
        self._interrupted = False

    def open(self, timeout: float = START_WITHIN) -> Device:
        if self._device is None:
            if not self._worker.alive:
                self._worker = sound_worker()
            try:
                self._device = choose(listed(self._worker, timeout), "output", self._wanted)
            except Missing:
                self._worker.close()
                raise
            self._wanted = self._wanted and self._device
        return self._device

    def play(self, clip: bytes) -> None:
        """Play mono 16-bit sound to its end. An empty clip checks that the device is there."""
        self._interrupted = False
        for last_try in (self._device is None, True):  # A new worker sees the devices afresh.
            device = self.open(GRACE)
            converter = Converter(CLIP_RATE, device.rate)
            sound = pcm(converter(from_pcm(clip))) + pcm(converter.rest()) if clip else b""
            request = ("play", device.index, device.rate, device.channels, sound)
            try:
                self._worker.ask(*request, timeout=len(clip) / 2 / CLIP_RATE + GRACE)
            except WorkerFailed as error:
                self._device = None
                self._worker.close()
                if self._interrupted:
                    return
                if last_try:
                    raise Missing(f"Cannot play on {device.name!r} ({error}).") from error
            else:
                return

    def interrupt(self) -> None:
        """Stop at once. This may be called from any thread."""
        self._interrupted = True
        self._worker.close()

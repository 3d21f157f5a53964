"""Keeping an output awake. A Bluetooth one sleeps, and then loses the start of the next line.

The stream that does so carries only silence. When a device vanishes, a sound server moves its open
streams to another, so an earpiece's words in this one would come out of the loudspeaker.
"""

import contextlib

from ..errors import Missing
from ..system.worker import WorkerFailed
from .devices import Device, find, sound_worker


class Keeper:
    def __init__(self) -> None:
        self._worker = sound_worker()
        self._held = ""

    def hold(self, device: Device, timeout: float) -> None:
        """Hold a device open, if it is not held yet. One that refuses is not asked again."""
        if self._held == device.name and not self._has_stopped():
            return
        if self._held or not self._worker.alive:
            self._worker.close()
            self._worker = sound_worker()
        self._held = device.name
        with contextlib.suppress(Missing, WorkerFailed):
            own = find(self._worker, "output", device, timeout)
            self._worker.ask("hold", own.index, own.rate, own.channels, timeout=timeout)

    def release(self) -> None:
        self._held = ""
        self._worker.close()

    def _has_stopped(self) -> bool:
        try:
            self._worker.poll(0)
        except WorkerFailed:
            return True
        return False

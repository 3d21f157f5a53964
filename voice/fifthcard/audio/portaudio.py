"""The worker that owns a sound device. PortAudio can hang or abort when one vanishes, so starting
a new worker is how anything recovers."""

import contextlib
import queue
import time
from array import array
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..system.worker import serve

PERIOD = 0.024
BUFFER = 0.12
NO_PORTAUDIO = "no PortAudio"
STARTED, ENDED = "started", "ended"


def _answer(request: str, *arguments: Any) -> Iterator[object]:
    try:
        import sounddevice
    except OSError as error:
        raise RuntimeError(NO_PORTAUDIO) from error
    jobs: dict[str, Any] = {
        "list": _list,
        "list again": _list_again,
        "record": _record,
        "play": _play,
        "hold": _hold,
    }
    yield from jobs[request](sounddevice, *arguments)


def _list(sounddevice: Any) -> Iterator[object]:
    yield list(sounddevice.query_devices()), list(sounddevice.query_hostapis())


def _list_again(sounddevice: Any) -> Iterator[object]:
    """PortAudio looks for devices only as it starts, and these calls are the way to restart it."""
    sounddevice._terminate()
    sounddevice._initialize()
    yield from _list(sounddevice)


def _opened(kind: Any, device: int, rate: int, counts: list[int], **options: Any) -> Any:
    """Open a device at its own rate, with the first channel count that it takes."""
    options |= {"device": device, "samplerate": rate, "dtype": "int16"}
    for channels in counts[:-1]:
        with contextlib.suppress(Exception):
            return kind(channels=channels, **options)
    return kind(channels=counts[-1], **options)


def _record(sounddevice: Any, device: int, rate: int, most: int) -> Iterator[object]:
    captured: queue.SimpleQueue[tuple[bytes, bool, float]] = queue.SimpleQueue()

    def callback(data: Any, _frames: int, _times: Any, status: Any) -> None:
        captured.put((bytes(data), bool(status.input_overflow), time.monotonic()))

    options = {"callback": callback, "blocksize": round(rate * PERIOD), "latency": BUFFER}
    with _opened(
        sounddevice.RawInputStream, device, rate, [min(most, 2), most], **options
    ) as stream:
        # A device that wakes slowly would seem lost, and opening it again restarts the wait.
        first = captured.get()
        yield stream.channels
        yield first
        while True:
            yield captured.get()


def _play(sounddevice: Any, device: int, rate: int, most: int, mono: bytes) -> Iterator[object]:
    """Play a clip. An empty one only shows that the device can still be opened."""
    stream = _opened(sounddevice.RawOutputStream, device, rate, [1, 2, most], latency=BUFFER / 2)
    try:
        if mono:
            # Some hosts drop whatever is still buffered when a stream stops.
            samples = array("h", mono + bytes(2 * round(rate * stream.latency)))
            spread = array("h", bytes(2 * len(samples) * stream.channels))
            for channel in range(stream.channels):
                spread[channel :: stream.channels] = samples
            stream.start()
            yield STARTED
            stream.write(spread.tobytes())
            stream.stop()
    finally:
        stream.close()
    yield ENDED


def _hold(sounddevice: Any, device: int, rate: int, most: int) -> Iterator[object]:
    """Play silence for as long as the device lasts, unless that would keep clips off it."""

    def silence(data: Any, *_: object) -> None:
        data[:] = bytes(len(data))

    stream = partial(_opened, sounddevice.RawOutputStream, device, rate, [1, 2, most])
    with contextlib.closing(stream(latency=BUFFER / 2, callback=silence)) as held:
        stream().close()  # Fails if the device takes only one stream at a time.
        held.start()
        yield STARTED
        while held.active:
            time.sleep(BUFFER)
    raise RuntimeError("the device has gone")


if __name__ == "__main__":
    serve(_answer)

"""Faults of hardware and installation that a test cannot cause for real, chosen by TEST_FAULT."""

import ctypes.util
import fcntl
import os
import sys
from pathlib import Path

FAULT, _, DETAIL = os.environ.get("TEST_FAULT", "").partition(":")


def only_format(sounddevice, rate, channels):
    query, stream = sounddevice.query_devices, sounddevice.RawInputStream
    offer = {"default_samplerate": rate, "max_input_channels": channels}

    def fussy(**options):
        if (options["samplerate"], options["channels"]) != (rate, channels):
            raise sounddevice.PortAudioError("Invalid sample rate or number of channels")
        return stream(**options)

    sounddevice.RawInputStream = fussy
    sounddevice.query_devices = lambda *a, **k: (
        query(*a, **k) if a or k else [d | offer for d in query()]
    )


def overflow(sounddevice, trigger):
    """Lose whatever arrives while the trigger file exists, and flag it as PortAudio does."""
    stream, lost = sounddevice.RawInputStream, []

    def lossy(callback, **options):
        def deliver(data, frames, times, status):
            if trigger.exists():
                lost.append(frames)
                return
            status.input_overflow = bool(lost)
            lost.clear()
            callback(data, frames, times, status)

        return stream(callback=deliver, **options)

    sounddevice.RawInputStream = lossy


def exclusive(sounddevice, lock):
    """Take one output stream at a time, among all processes, as a bare sound card does."""

    class Only(sounddevice.RawOutputStream):
        def __init__(self, **options):
            self._lock = lock.open("w")
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            super().__init__(**options)

        def close(self):
            super().close()
            self._lock.close()

    sounddevice.RawOutputStream = Only


if FAULT == "no-portaudio":
    ctypes.util.find_library = lambda name: None
elif FAULT == "no-espeak":
    load = ctypes.cdll.LoadLibrary
    ctypes.cdll.LoadLibrary = lambda name: load(name.replace("espeak", "absent"))
elif FAULT == "no-audio-libraries":
    sys.modules.update(dict.fromkeys(("av", "numpy", "pyttsx3", "sounddevice", "vosk")))
elif FAULT == "no-onnxruntime":
    sys.modules["onnxruntime"] = None
elif FAULT and "fifthcard.audio.portaudio" in sys.orig_argv:
    import sounddevice

    if FAULT == "format":
        only_format(sounddevice, *map(int, DETAIL.split("x")))
    elif FAULT == "overflow":
        overflow(sounddevice, Path(DETAIL))
    elif FAULT == "exclusive":
        exclusive(sounddevice, Path(DETAIL))

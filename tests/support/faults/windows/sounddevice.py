"""PortAudio as it behaves on Windows, with the devices named in the file TEST_DEVICES.

Each device is listed once for each interface, and MME cuts its name short. The list is frozen at
the start, while a number opens whichever device holds it now.
"""

import os
import time
from pathlib import Path

PLUGGED = Path(os.environ["TEST_DEVICES"])
HOSTS = ("MME", "Windows DirectSound", "Windows WASAPI")


def _plugged():
    names = PLUGGED.read_text().splitlines()
    return [(host, name) for host in range(len(HOSTS)) for name in names]


def _initialize():
    global frozen
    frozen = _plugged()


def _terminate():
    frozen.clear()


def query_devices():
    return [
        {
            "name": name if host else name[:31],
            "hostapi": host,
            "max_input_channels": 2 * name.startswith("Microphone"),
            "max_output_channels": 2 * (not name.startswith("Microphone")),
            "default_samplerate": 48_000.0,
        }
        for host, name in frozen
    ]


def query_hostapis():
    def first(host, kind):
        devices = enumerate(query_devices())
        return next(
            (n for n, d in devices if d["hostapi"] == host and d[f"max_{kind}_channels"]), -1
        )

    return [
        {"name": name}
        | {f"default_{kind}_device": first(host, kind) for kind in ("input", "output")}
        for host, name in enumerate(HOSTS)
    ]


class RawOutputStream:
    latency, active = 0.0, True

    def __init__(self, device, channels, samplerate, **_):
        plugged = _plugged()
        self._name = plugged[device % len(plugged)][1]
        self.channels, self._rate = channels, samplerate

    def write(self, data):
        with PLUGGED.with_name("played").open("a") as log:
            print(self._name, file=log)
        time.sleep(len(data) / 2 / self.channels / self._rate)

    def start(self):
        pass

    stop = close = start


_initialize()

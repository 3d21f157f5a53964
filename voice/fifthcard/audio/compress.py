"""A recording made small enough to go inside a web page."""

import io

import av

from ..errors import BadInput
from .recordings import count_tracks, read_recording
from .samples import RATE
from .tracks import track_with_speech

BITS_A_SECOND = 24_000
MOST_HOURS = 6


def as_mp3(stream: io.BufferedReader, name: str) -> bytes:
    """Every browser plays an MP3, and finds a time in it exactly if its bit rate is constant."""
    count, samples = count_tracks(stream, name), 0
    track = track_with_speech(stream, name, count) if count > 1 else 1
    with av.open(file := io.BytesIO(), "w", "mp3") as container:
        encoder = container.add_stream("mp3", RATE, layout="mono", bit_rate=BITS_A_SECOND)
        assert isinstance(encoder, av.AudioStream)
        for block in read_recording(stream, name, track):
            samples += len(block.samples)
            if samples > MOST_HOURS * 3600 * RATE:
                raise BadInput(f"{name} is over {MOST_HOURS} hours long, too long for a page.")
            if len(block.samples):
                frame = av.AudioFrame.from_ndarray(block.samples[None], "flt", "mono")
                frame.sample_rate = RATE
                container.mux(encoder.encode(frame))
        container.mux(encoder.encode(None))
    return file.getvalue()

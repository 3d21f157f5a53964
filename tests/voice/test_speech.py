from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from fifthcard.speech.clips import Clips
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Line


def lengths(count):
    with closing(Clips(language(), "", 120)) as clips:
        return [len(clips.of(Line("The jack.")).sound) for _ in range(count)]


def test_no_clip_is_lost_cut_short_or_hurried_on_a_busy_machine(tmp_path, monkeypatch):
    """Left to itself, pyttsx3 spoils about one in three hundred."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with ThreadPoolExecutor(4) as pool:
        rendered = [length for each in pool.map(lengths, [250] * 4) for length in each]
    assert min(rendered) == pytest.approx(max(rendered), rel=0.05)

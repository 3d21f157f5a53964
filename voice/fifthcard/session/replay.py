"""Running shows from files: recordings, transcripts and logs, and the bundled demonstration."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..display.terminal import complain, show
from ..errors import Failure, Missing, NoAnswer
from ..show.items import Opening
from ..show.rules import Act
from ..system import folders
from .performance import Performance
from .playback import Playback
from .recorded import read_file
from .running import run_file
from .stage import Stage

LINGER = 3.0  # Seconds for an unattended screen to connect, and to show the last card.


def replay_all(stage: Stage, names: list[str], given: Mapping[str, Any], track: int | None) -> int:
    """Replay each file, and return the worst exit status. `given` settings override a log's."""
    status = 0
    with _watched(stage):
        for name in names:
            if len(names) > 1 and not stage.json:
                show(f"{name}:", style="bold")
            try:
                _replay(stage, name, given, track)
            except Failure as failure:
                complain(str(failure))
                status = max(status, failure.status)
    return status


def rehearse(stage: Stage, session: Performance, name: str) -> None:
    """Perform an act with a file in place of the microphone."""
    with _watched(stage), closing(read_file(name, session, stage.ear)) as items:
        session.start()
        session.run(Playback(stage, session).paced(items))
        stage.finish(session)


def _replay(stage: Stage, name: str, given: Mapping[str, Any], track: int | None) -> None:
    rules = stage.settings.rules()
    overrides = {key: getattr(rules, key) for key in given if hasattr(rules, key)}
    sessions = [stage.performance(Act((rules,)), name)]
    sessions[0].start()
    playback = Playback(stage, sessions[0])
    for item in playback.paced(read_file(name, sessions[0], stage.ear, track)):
        if isinstance(item, Opening):
            tricks = tuple(replace(logged, **overrides) for logged in item.act.tricks)
            sessions.append(stage.performance(replace(item.act, tricks=tricks), name))
            sessions[-1].programme.first = item.first
            sessions[-1].catch_up(item.earlier)
            sessions[-1].start()
            playback.session = sessions[-1]
        sessions[-1].take(item)
    stage.finish(sessions[-1])
    if not any(session.programme.answers for session in sessions):
        raise NoAnswer(f"{name} gave no reveal.")


@contextmanager
def _watched(stage: Stage) -> Iterator[None]:
    """Wait for a page to open before the show, and keep the screen up after it."""
    attended = sys.stdin.isatty()
    if stage.screen:
        stage.performance(Act((stage.settings.rules(),))).tell(stage.ready())
        stage.screen.await_viewer(None if attended else LINGER)
    yield
    if stage.screen:
        _linger(attended)


def _linger(attended: bool) -> None:
    if attended:
        complain("That is the end. The screen stays up until Ctrl-C.")
    with suppress(KeyboardInterrupt):
        time.sleep(LINGER)
        while attended:
            time.sleep(LINGER)


def demonstrate(stage: Stage, save_speech: Path | None, tell: Callable[[str], None]) -> Path | None:
    """Play the bundled round through the recogniser. Return where its speech was saved, if so."""
    from ..speech.sounds import read_clip

    source = Path(str(files("fifthcard") / "demo" / "round.opus"))
    try:
        stage.recognisers.loaded()
        listeners = stage.recognisers.titles
        tell(f"A recording of a synthetic voice reads four cards, heard with {listeners}.")
    except Missing as error:
        if stage.settings.model:
            raise
        source = source.with_suffix(".txt")
        complain(str(error))
        tell("Replaying this round's TRANSCRIPT instead: no speech is being recognised.")
    try:
        stage.add_voice([])
    except Missing as error:
        stage.clips.warm_up()  # Fails in turn if it is the voice that is missing.
        complain(str(error).partition(". ")[0] + ".")
        save_speech = save_speech or folders.cached("demo") / "reveal.wav"
    if save_speech:
        stage.save_speech(save_speech)
    if stage.voice and source.suffix == ".opus":
        stage.voice.play(read_clip(source))
    rules = stage.settings.rules()
    run_file(stage, session := stage.session(rules.show(), rules), str(source))
    if not session.reveals:
        raise NoAnswer("The model did not hear the round. Try `fifthcard model install`.")
    return save_speech

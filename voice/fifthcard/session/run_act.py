"""Running an act. All that can fail is tried before the audience sees anything."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ..errors import BadInput
from ..files.journal import delete_stale, give_up
from ..files.showlog import ShowLog
from ..show.rules import Act
from .live import Listening
from .performance import Performance
from .replay import rehearse
from .resuming import Resumed, open_journal
from .running import run_live
from .stage import Stage


@dataclass(frozen=True)
class RunOptions:
    """What is asked of one performance, under the names of the command's options."""

    source: str | None = None
    speak: bool = False
    save_speech: Path | None = None
    no_microphone: bool = False
    silent: bool = False
    log: Path | None = None
    record: Path | None = None
    screen: bool = False
    screen_host: str | None = None
    screen_port: int = 0
    new_pairing: bool = False
    start: int | None = None
    resume: bool | None = None

    @property
    def has_screen(self) -> bool:
        return self.screen or self.new_pairing or bool(self.screen_host)


def run_act(stage: Stage, act: Act, options: RunOptions, ready: Callable[[], None]) -> None:
    """Run an act, live or from a file. `ready` is called once nothing more can be refused."""
    _refuse_clashes(stage, act, options)
    if options.source is not None:
        if options.speak:
            stage.add_voice([])
        if options.save_speech:
            stage.save_speech(options.save_speech)
        rehearse(stage, _performance(stage, act, options), options.source)
        return
    unheard = all(rules.covert for rules in act.tricks) and not stage.settings.earpiece
    microphone, silent = not options.no_microphone, options.silent or unheard
    start_listening = stage.prepare([] if silent else stage.repertory(act), microphone, silent)
    for rules in act.tricks[1:] if microphone else ():
        stage.try_phrases(act, rules)
    session = _performance(stage, act, options)
    listening = start_listening(session, options.record)
    session.recording = stage.recording
    ready()
    _run_resumably(stage, session, listening, options)


def _run_resumably(
    stage: Stage, session: Performance, listening: Listening, options: RunOptions
) -> None:
    delete_stale()
    if options.resume is False:
        give_up(session.act, stage.screen.port if stage.screen else None)
    wanted = options.has_screen if options.resume is None else options.resume
    journal = open_journal(stage, session, options.start) if wanted else None
    if journal and journal.past:
        listening = Resumed(listening, journal.past, session.act.language)
    terminated = run_live(stage, session, listening)
    programme = session.programme
    if journal and (programme.over or not (terminated or programme.half_done)):
        journal.delete()


def _performance(stage: Stage, act: Act, options: RunOptions) -> Performance:
    if options.has_screen:
        first = act.tricks[(options.start or 1) - 1]
        stage.add_screen(options.screen_host, options.screen_port, first, options.new_pairing)
    session = stage.performance(act)
    session.programme.first = options.start or 1
    session.log = stage.enter_context(closing(ShowLog(options.log))) if options.log else None
    return session


def _refuse_clashes(stage: Stage, act: Act, options: RunOptions) -> None:
    live = options.source is None
    if options.record and (options.no_microphone or not live):
        option = "--no-microphone" if live else "--from"
        raise BadInput(f"There is nothing to --record with {option}. Use --log.")
    if options.resume and not live:
        raise BadInput("--resume is for a live show. Leave out --from.")
    if options.save_speech and live:
        raise BadInput("--save-speech is for a rehearsal. Give --from too.")
    for option, path in (("--log", options.log), ("--save-speech", options.save_speech)):
        if path and options.source and path.resolve() == Path(options.source).resolve():
            raise BadInput(f"{option} would change {path}. Choose another name.")
    if options.start and options.start > len(act.tricks):
        raise BadInput(f"There is no trick {options.start} to --start at, only {len(act.tricks)}.")
    covert = act.has_covert_trick and (live or options.speak)
    if covert and not (stage.settings.earpiece or options.has_screen):
        raise BadInput(
            "A covert trick has nowhere to send the card. "
            "Give --earpiece DEVICE, or --screen-host 0.0.0.0 for a phone."
        )

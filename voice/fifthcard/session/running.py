"""Running a session to its end, live or from a file."""

from contextlib import ExitStack, closing

from ..display.terminal import console
from .awake import awake
from .keyboard import Keyboard
from .live import Listening, WallClock, live
from .loop import Session
from .recorded import read_file
from .signals import ending_on_signals
from .stage import Stage


def run_live(stage: Stage, session: Session, listening: Listening) -> None:
    fancy = console().is_terminal and not stage.json
    needs_keys = isinstance(listening, WallClock) and not stage.screen
    with ExitStack() as stack:
        stack.enter_context(awake())
        stack.enter_context(ending_on_signals(stage.inbox))
        stack.enter_context(
            Keyboard(stage.inbox, stage.terminal.typing if fancy else None).listening()
        )
        session.tell(stage.ready())
        if fancy:
            stack.enter_context(stage.terminal.status_line())
        session.start()
        session.run(live(session, listening, stage.inbox, stage.voice, needs_keys))
    stage.finish(session)


def run_file(stage: Stage, session: Session, name: str) -> None:
    with closing(read_file(name, session, stage.ear)) as items:
        session.start()
        session.run(items)
    stage.finish(session)

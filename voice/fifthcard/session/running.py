"""Running a session to its end, live or from a file."""

from contextlib import ExitStack, closing

from ..display.terminal import console
from .awake import awake
from .keyboard import Keyboard
from .live import Listening, live
from .loop import Session
from .recorded import read_file
from .signals import ending_on_signals
from .stage import Stage


def run_live(stage: Stage, session: Session, listening: Listening) -> bool:
    """Tell whether it was the system that ended it, and not the performer."""
    fancy = console().is_terminal and not stage.json
    needs_keys = not (stage.has_microphone or stage.screen)
    with ExitStack() as stack:
        stack.enter_context(awake())
        terminated = stack.enter_context(ending_on_signals(stage.inbox))
        stack.enter_context(
            Keyboard(stage.inbox, stage.terminal.typing if fancy else None).listening()
        )
        session.tell(stage.ready())
        if fancy:
            stack.enter_context(stage.terminal.status_line())
        session.start()
        items = live(session, listening, stage.inbox, stage.voice, stage.screen, needs_keys)
        session.run(stack.enter_context(closing(items)))
    stage.finish(session)
    return terminated.is_set()


def run_file(stage: Stage, session: Session, name: str) -> None:
    with closing(read_file(name, session, stage.ear)) as items:
        session.start()
        session.run(items)
    stage.finish(session)

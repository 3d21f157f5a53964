"""Practice, and the progress that it leaves behind."""

from typing import Annotated

import typer

from fifthcard_engine.events import Dialogue
from fifthcard_engine.skills import Skill
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.signals import Signals

from ..errors import BadInput, suggestion
from ..files.signals import load_signals
from ..session.running import run_file, run_live
from ..session.stage import Stage
from ..show.rules import Rules
from . import options as o
from .sheets import Subject


def practice(
    context: typer.Context,
    drill: Annotated[
        str | None,
        typer.Argument(help="course, read (the default), arrange, deck, stack or second-sight."),
    ] = None,
    convention: o.Convention = None,
    stack: o.Stack = None,
    trick: Annotated[
        Subject | None, typer.Option(help="The trick that the course teaches.")
    ] = None,
    signals: o.Signals = None,
    lesson: Annotated[
        str | None, typer.Option(metavar="NAME|N", help="Take this lesson of the course.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Stop after N answers.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Deal repeatably, ignoring past sessions.")
    ] = None,
    bottom: Annotated[
        str | None, typer.Option(metavar="CARD", help="The bottom card, if the stack is cut.")
    ] = None,
    step: o.Step = None,
    suits: o.Suits = None,
    source: o.From = None,
    speak: o.Speak = False,
    no_microphone: o.NoMicrophone = False,
    silent: o.Silent = False,
    input: o.Input = None,
    output: o.Output = None,
    voice: o.Voice = None,
    rate: o.Rate = None,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Practise hands-free. Begin with `practice course`, and say "help" at any time."""
    from ..session.practice import Sitting

    of_stack = any(each is not None for each in (stack, step, suits))
    named = _drill(drill) if drill else None
    of_sight = named is Drill.SIGHT or trick is Subject.SECOND_SIGHT or bool(signals)
    of_others = of_stack or convention or bottom or trick is Subject.CHENEY
    if of_sight and (of_others or named not in (None, Drill.SIGHT, Drill.COURSE)):
        raise BadInput("Second sight is practised by itself. Leave out what is for other tricks.")
    goal = Skill.SIGHT if of_sight else Skill.STACK if of_stack else Skill.READ
    usual = Drill.SIGHT if of_sight else Drill.READ
    cut_to = o.card(context, bottom) if bottom else None
    settings = o.chosen(context).changed({"earpiece": ""})
    code = load_signals(settings.pack, settings.signals) if of_sight else None
    sitting = Sitting(named or usual, goal, lesson, cut_to, count, seed, code)
    with Stage(settings, json) as stage:
        converse(stage, sitting.coach(stage), context, code)


def converse(
    stage: Stage, dialogue: Dialogue, context: typer.Context, signals: Signals | None = None
) -> None:
    """Run a dialogue other than the show, live or `--from` a file."""
    asked, settings = context.params, stage.settings
    rules = Rules(settings.rules().convention, language=settings.language, signals=signals)
    if asked["source"] is not None:
        if asked["speak"]:
            stage.add_voice([])
        run_file(stage, stage.session(dialogue, rules), asked["source"])
        return
    start_listening = stage.prepare([], not asked["no_microphone"], asked["silent"])
    session = stage.session(dialogue, rules)
    run_live(stage, session, start_listening(session))


def stats(
    context: typer.Context,
    drill: Annotated[str | None, typer.Argument(help="Only this drill.")] = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Chart your progress, your weak spots, the course and your speed."""
    from ..display.charts import Charts

    charts = Charts(o.language(context), _drill(drill) if drill else None)
    (charts.emit if json else charts.show)()


def _drill(name: str) -> Drill:
    if name.lower() not in tuple(Drill):
        raise BadInput(f"{name!r} is not a drill. {suggestion(name, map(str, Drill))}")
    return Drill(name.lower())

"""Practice, and the progress that it leaves behind."""

from typing import Annotated

import typer

from fifthcard_engine.events import Dialogue
from fifthcard_engine.inputs import Drill

from ..errors import BadInput, suggestion
from ..session.running import run_file, run_live
from ..session.stage import Stage
from ..show.rules import Rules
from . import options as o


def practice(
    context: typer.Context,
    drill: Annotated[
        str, typer.Argument(help="course, read, arrange, deck or stack.")
    ] = Drill.READ.value,
    convention: o.Convention = None,
    stack: o.Stack = None,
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
    cut_to = o.card(context, bottom) if bottom else None
    sitting = Sitting(_drill(drill), of_stack, lesson, cut_to, count, seed)
    with Stage(o.chosen(context).changed({"earpiece": ""}), json) as stage:
        converse(stage, sitting.coach(stage), context)


def converse(stage: Stage, dialogue: Dialogue, context: typer.Context) -> None:
    """Run a dialogue other than the show, live or `--from` a file."""
    asked, rules = (
        context.params,
        Rules(stage.settings.rules().convention, language=stage.settings.language),
    )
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

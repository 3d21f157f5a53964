"""Performing an act or any one trick, and starting an act of your own."""

from pathlib import Path
from typing import Annotated

import typer

from fifthcard_engine.tricks import TRICKS
from fifthcard_engine.tricks.routine import Routine
from fifthcard_grammars.explaining import of_stack

from ..display.jsonlines import emit
from ..display.terminal import show
from ..errors import BadInput, Mistakes, suggestion
from ..files.new_act import write_new_act
from ..files.text import named_file
from ..session import checkup
from ..session.run_act import run_act
from ..session.stage import Stage
from ..setup import setlist
from ..setup import settings as stored
from ..show.rules import Rules
from . import options as o

act = typer.Typer(help="Write an act of your own.", no_args_is_help=True, rich_markup_mode=None)


def perform(
    context: typer.Context,
    trick: Annotated[
        str,
        typer.Argument(metavar="ACT|TRICK", help=f"A TOML file, or {', '.join(TRICKS)}."),
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Find mistakes and prepare the voice, with no show.")
    ] = False,
    start: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Begin at this trick.")
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Cards face up in water-and-wine. [default: 20]")
    ] = None,
    bottom: Annotated[str | None, typer.Option(metavar="CARD", help="If already known.")] = None,
    stack: o.Stack = None,
    step: o.Step = None,
    suits: o.Suits = None,
    convention: o.Convention = None,
    signals: o.Signals = None,
    cue: o.Cue = None,
    hold: o.Hold = None,
    read_back: o.ReadBack = None,
    covert: o.Covert = None,
    style: o.Style = None,
    explain: o.Explain = False,
    source: o.From = None,
    speak: o.Speak = False,
    save_speech: o.SaveSpeech = None,
    no_microphone: o.NoMicrophone = False,
    silent: o.Silent = False,
    input: o.Input = None,
    output: o.Output = None,
    earpiece: o.Earpiece = None,
    voice: o.Voice = None,
    rate: o.Rate = None,
    ring: o.Ring = None,
    remind_after: o.RemindAfter = None,
    forget_after: o.ForgetAfter = None,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    resume: o.Resume = None,
    log: o.Log = None,
    record: o.Record = None,
    screen: o.Screen = False,
    screen_host: o.ScreenHost = None,
    screen_port: o.ScreenPort = o.USUAL_PORT,
    new_pairing: o.NewPairing = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Perform a whole act, or one trick, by voice."""
    particulars = {"count": count, "bottom": bottom or None}
    given = o.given(context) | {k: v for k, v in particulars.items() if v is not None}
    mistakes = Mistakes()
    if trick in TRICKS:
        chosen, settings = setlist.lone(trick, stored.load(), given)
    else:
        chosen, settings = setlist.from_file(_act_file(trick), stored.load(), given, mistakes)
    with Stage(settings, json) as stage:
        if check:
            raise typer.Exit(checkup.check(stage, chosen, o.run_options(context), mistakes))
        mistakes.refuse()
        if explain:
            for rules in chosen.tricks:
                _explain(stage, rules)
        else:
            run_act(stage, chosen, o.run_options(context), lambda: None)


@act.command()
def new(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    language: o.LanguageCode = None,
) -> None:
    """Write a commented act, with every line that can be changed."""
    write_new_act(o.language(context), file)
    show(f"Wrote {file}. Edit it, then run: fifthcard perform {file} --check")


def _act_file(name: str) -> Path:
    if path := named_file(name):
        return path
    raise BadInput(f"{name!r} is not a trick or an act file. {suggestion(name, TRICKS)}")


def _explain(stage: Stage, rules: Rules) -> None:
    trick, replies = rules.turn().trick(), stage.replies(rules)
    beats = trick.beats if isinstance(trick, Routine) else ()
    if "stack" in TRICKS[rules.trick].options:
        why = of_stack(rules.pack, rules.stack)
    else:
        why = rules.pack.fill(rules.pack.explain[rules.trick], count=rules.count)
    steps = [" ".join(replies.line(move.speech()).text for move in beat) for beat in beats]
    if stage.json:
        emit({"event": "explanation", "t": None, "why": why, "steps": steps})
    else:
        show(why, *(f"\n{number}. {text}" for number, text in enumerate(steps, 1)))

"""The show: live, from files, or from the bundled recording."""

from pathlib import Path
from typing import Annotated

import typer

from fifthcard_grammars.language import ENGLISH

from ..display.terminal import complain, show
from ..errors import BadInput
from ..session.recorded import logged_language
from ..session.replay import demonstrate, replay_all
from ..session.run_act import run_act
from ..session.stage import Stage
from ..show.rules import Act
from . import options as o


def listen(
    context: typer.Context,
    convention: o.Convention = None,
    cue: o.Cue = None,
    hold: o.Hold = None,
    read_back: o.ReadBack = None,
    covert: o.Covert = None,
    style: o.Style = None,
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
    save: o.Save = False,
    no_microphone: o.NoMicrophone = False,
    silent: o.Silent = False,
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
    """Run the show: hear four cards and speak the fifth."""
    with Stage(o.chosen(context), json) as stage:
        act = Act((stage.settings.rules(),))
        run_act(stage, act, o.run_options(context), lambda: o.save_if_asked(context))


def replay(
    context: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="FILE...", show_default=False)],
    convention: o.Convention = None,
    cue: o.Cue = None,
    hold: o.Hold = None,
    read_back: o.ReadBack = None,
    covert: o.Covert = None,
    style: o.Style = None,
    remind_after: o.RemindAfter = None,
    forget_after: o.ForgetAfter = None,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    track: o.Track = None,
    speak: o.Speak = False,
    save_speech: o.SaveSpeech = None,
    output: o.Output = None,
    earpiece: o.Earpiece = None,
    voice: o.Voice = None,
    rate: o.Rate = None,
    screen: o.Screen = False,
    screen_host: o.ScreenHost = None,
    screen_port: o.ScreenPort = o.USUAL_PORT,
    new_pairing: o.NewPairing = False,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """Run the show from recordings, transcripts or logs. - is standard input."""
    if save_speech and save_speech.resolve() in (Path(name).resolve() for name in names):
        raise BadInput(f"--save-speech would overwrite {save_speech}. Choose another name.")
    settings = o.chosen(context).changed(logged_language(names[0]) | o.given(context))
    with Stage(settings, json) as stage:
        if speak:
            stage.add_voice([])
        if save_speech:
            stage.save_speech(save_speech)
        if screen or screen_host or new_pairing:
            stage.add_screen(screen_host, screen_port, stage.settings.rules(), new_pairing)
        status = replay_all(stage, names, o.given(context), track)
    raise typer.Exit(status)


def demo(
    context: typer.Context,
    style: o.Style = None,
    output: o.Output = None,
    voice: o.Voice = None,
    rate: o.Rate = None,
    model: o.Model = None,
    recogniser: o.Recogniser = None,
    save_speech: o.SaveSpeech = None,
    json: o.Json = False,
) -> None:
    """Play a bundled recording through the recogniser to a spoken reveal."""
    plain = {"convention": "standard", "cue": "", "hold": "", "earpiece": "", "read_back": "doubt"}
    tell = complain if json else show
    with Stage(
        o.chosen(context).changed(plain | {"covert": False, "language": ENGLISH}),
        json,
        fetch_missing=True,
    ) as stage:
        saved = demonstrate(stage, save_speech, tell)
    if saved:
        tell(f"The spoken reveal is saved in {saved}")

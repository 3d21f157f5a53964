"""Choosing a voice: listing, hearing and installing them, and recording your own."""

from contextlib import closing
from dataclasses import asdict
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer

from fifthcard_engine import Convention
from fifthcard_engine.cards import DECK
from fifthcard_engine.codes import Secret
from fifthcard_engine.tricks.five_card.events import Reveal
from fifthcard_grammars.replies import Replies, Style

from ..display.jsonlines import emit
from ..display.terminal import complain, show
from ..errors import BadInput
from ..setup.settings import Settings
from ..show import faults
from . import options as o

voices = typer.Typer(rich_markup_mode=None)


@voices.callback(invoke_without_command=True)
def list_voices(
    context: typer.Context, language: o.LanguageCode = None, json: o.Json = False
) -> None:
    """List the voices, good ones of your language first. Hear one, or install a natural one."""
    if context.invoked_subcommand:
        return
    from ..speech.catalogue import listings
    from ..speech.synthesisers import piper

    pack = o.language(context)
    for each in listings(pack):
        if json:
            emit(asdict(each))
        else:
            cure = "" if each.installed else f"  (get it: fifthcard voices install {each.id})"
            show(f"{each.name:40} {each.id}{cure}")
    offered = {each.name for each in piper.OFFERED.values()}
    if not json and (others := [name for name in pack.voices if name not in offered]):
        show(f"Natural {pack.name} voices: {', '.join(others)}. {piper.ANY_OTHER}")


@voices.command()
def sample(
    context: typer.Context,
    voice: Annotated[str | None, typer.Argument(metavar="[NAME|FOLDER]")] = None,
    rate: o.Rate = None,
    style: o.Style = None,
    output: o.Output = None,
    language: o.LanguageCode = None,
) -> None:
    """Hear a voice reveal a card."""
    from ..audio.player import Player
    from ..speech.clips import Clips

    settings = o.chosen(context)
    line, *_ = _replies(settings).lines(Reveal(DECK[:4], Secret(DECK[-1])))
    with closing(Clips(settings.pack, settings.voice, settings.rate)) as clips:
        speech = clips.of(line)
    show(line.text)
    with closing(Player(settings.output)) as player:
        player.open()
        player.play(speech.sound)


@voices.command()
def install(name: Annotated[str, typer.Argument(metavar="NAME")], json: o.Json = False) -> None:
    """Download a natural voice."""
    from ..speech.synthesisers import piper

    download = piper.offered(name)
    folder = piper.install(download)
    if json:
        emit({"id": download.name, "path": str(folder), "licence": download.licence})
    else:
        show(f"Installed. Licence: {download.licence}. Use it with --voice {download.name}")
    if cure := piper.library_cure():
        complain(cure)


@voices.command()
def missing(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    convention: o.Convention = None,
    style: o.Style = None,
    earpiece: o.Earpiece = None,
    language: o.LanguageCode = None,
    json: o.Json = False,
) -> None:
    """List what a folder of your own clips still lacks for `listen`."""
    from ..speech import script
    from ..speech.synthesisers.recorded import RecordedVoice, file_name

    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder. Make it first, or check the name.")
    settings = o.chosen(context)
    events = (*settings.rules().show().repertory(), *faults.repertory())
    needed = script.texts(_replies(settings).repertory(events))
    voice = RecordedVoice(settings.pack, str(folder), settings.rate)
    spoilt = voice.drop_spoilt()
    texts = [text for text in needed if not voice.can_say(text)]
    for text in texts:
        name = file_name(text)
        emit({"file": name, "say": text}) if json else show(f"{name:48} {text}")
    for problem in spoilt:
        complain(problem)
    for path in voice.unused(needed):
        nearest = get_close_matches(path.name.lower(), map(file_name, texts), 1, cutoff=0.75)
        cure = f" Did you mean {nearest[0]}?" if nearest else ""
        complain(f"{path} is unused: it is not a sound named after words that `listen` says.{cure}")
    if not (texts or spoilt or json):
        show("Every clip is there.")
    raise typer.Exit(bool(texts or spoilt))


def _replies(settings: Settings) -> Replies:
    return Replies(settings.pack, Convention(), Style(settings.style), bool(settings.earpiece))

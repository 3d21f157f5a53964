"""Options that several commands share. One that is named after a setting overrides it."""

from collections.abc import Collection
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from fifthcard_engine import DECK, Card, InvalidCard
from fifthcard_engine.codes import CODES, FOR_NUMBERS, Code
from fifthcard_engine.stacks import STACKS
from fifthcard_engine.utterances import Vocabulary
from fifthcard_grammars.language import Language, codes
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.parser import parse_cards

from ..display.terminal import complain
from ..errors import BadInput
from ..files.checking import examples
from ..session.run_act import RunOptions
from ..setup import settings as stored
from ..setup.settings import Settings


def _text(metavar: str, text: str, **more: Any) -> Any:
    return Option(metavar=metavar, help=text, show_default=False, **more)


Convention = Annotated[str | None, _text("NAME|FILE", "A preset, kleber, coin or your TOML file.")]
LanguageCode = Annotated[
    str | None, _text("|".join(codes()), "The language of the cards and the voice. [default: en]")
]
Model = Annotated[
    str | None, _text("FOLDER", "A Vosk, Moonshine or Parakeet model.", envvar="FIFTHCARD_MODEL")
]
Recogniser = Annotated[
    str | None,
    _text(
        "both|vosk|moonshine|parakeet",
        "Which to hear with. [default: Vosk, with Parakeet or else Moonshine if installed]",
    ),
]
Input = Annotated[str | None, _text("DEVICE", "The microphone, by name or number.")]
Output = Annotated[str | None, _text("DEVICE", "The loudspeaker, by name or number.")]
Earpiece = Annotated[str | None, _text("DEVICE", "Questions and read-backs go here alone.")]
Cue = Annotated[
    list[str] | None, _text("PHRASE", "Sleep until this, and after each reveal. May be repeated.")
]
Hold = Annotated[list[str] | None, _text("PHRASE", "Keep the answer until this. May be repeated.")]
Covert = Annotated[
    bool | None,
    Option(
        "--covert/--no-covert", help="Tell only the earpiece and the phone.", show_default=False
    ),
]
ReadBack = Annotated[
    str | None, _text("doubt|always|never", "When to read the row back first. [default: doubt]")
]
Style = Annotated[str | None, _text("plain|dramatic", "How the card is revealed.")]
Voice = Annotated[str | None, _text("NAME|FOLDER", "One from `fifthcard voices`, or your clips.")]
Rate = Annotated[int | None, _text("N", "Words a minute. [default: 160]")]
Ring = Annotated[
    float | None, _text("SECONDS", "Stay deaf this long after speaking. [default: 0.4]")
]
RemindAfter = Annotated[float | None, _text("SECONDS", "Say how many cards it has. [default: 8]")]
ForgetAfter = Annotated[float | None, _text("SECONDS", "Clear an idle round. [default: 30]")]
Stack = Annotated[
    str | None, _text("NAME|FILE", f"{', '.join(STACKS)} or your own. [default: stebbins]")
]
Step = Annotated[int | None, _text("N", "Si Stebbins's step in value. [default: 3]")]
Suits = Annotated[str | None, _text("CYCLE", "Si Stebbins's suit cycle. [default: CHSD]")]
Signals = Annotated[str | None, _text("FILE", "Your own code for second sight.")]

Deck = Annotated[
    int | None, typer.Option(metavar="124", help="Kleber's code, on cards numbered from 1.")
]
Track = Annotated[int | None, _text("N", "The sound track. [default: the one with speech]", min=1)]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]
Save = Annotated[bool, Option("--save", help="Keep the settings given here as your defaults.")]
Silent = Annotated[bool, Option("--silent", help="Print the replies without speaking them.")]
Speak = Annotated[bool, Option("--speak", help="Speak, even though the input is a file.")]
Explain = Annotated[bool, Option("--explain", help="Show how it works.")]
NoMicrophone = Annotated[bool, Option("--no-microphone", help="Take typed input only.")]
SaveSpeech = Annotated[Path | None, _text("OUT.wav", "Write what is spoken to a file.")]
Log = Annotated[Path | None, Option(metavar="FILE", help="Log what is heard.")]
Record = Annotated[Path | None, Option(metavar="FOLDER", help="Keep the audio.")]
Bottom = Annotated[str, Option(metavar="CARD", help="The bottom card of the deck.")]
From = Annotated[
    str | None,
    Option("--from", metavar="FILE", help="A transcript or recording in place of the microphone."),
]
Screen = Annotated[bool, Option("--screen", help="Serve the audience, performer and class views.")]
ScreenHost = Annotated[str | None, _text("ADDRESS", "Open the screen to a phone, such as 0.0.0.0.")]
ScreenPort = Annotated[int, Option(metavar="N", min=0, max=65535, help="The screen's port.")]
NewPairing = Annotated[bool, Option("--new-pairing", help="Unpair every phone and page.")]
Resume = Annotated[
    bool | None,
    Option(
        "--resume/--no-resume",
        help="Keep a journal, and carry on from it after a restart. [default: with a screen]",
        show_default=False,
    ),
]
COUNTS = {1: "one", 4: "four", 5: "five"}
USUAL_PORT = 8552
PATHS = ("log", "record", "save_speech")  # The context holds these as text.


def given(context: typer.Context) -> dict[str, Any]:
    """Return the settings that were given on the command line."""
    names = {field.name for field in fields(Settings)}
    return {k: v for k, v in context.params.items() if k in names and v not in (None, ())}


def chosen(context: typer.Context) -> Settings:
    return stored.load().changed(given(context))


def language(context: typer.Context) -> Language:
    return chosen(context).pack


def run_options(context: typer.Context) -> RunOptions:
    asked = {f.name: context.params[f.name] for f in fields(RunOptions) if f.name in context.params}
    asked |= {key: Path(asked[key]) for key in PATHS if asked.get(key)}
    return RunOptions(**asked)


def code(context: typer.Context) -> Code:
    """Return the chosen code. `--coin` or a large `--deck` chooses one, if nothing else does."""
    named, coin, deck = map(context.params.get, ("convention", "coin", "deck"))
    code = chosen(context).rules().convention
    if not named and (coin or deck not in (None, len(code.deck))):
        code = CODES["coin" if coin else FOR_NUMBERS]
    if coin and coin not in code.coins:
        raise BadInput("This convention signals no coin. Use --convention coin.")
    size = len(code.deck)
    largest = max(code.on_numbers, default=size)
    if deck is not None and not size <= deck <= largest:
        sizes = f"{size} to {largest} cards" if largest > size else f"{size} cards"
        other = " For up to 124, use --convention kleber." * (largest == size < deck)
        raise BadInput(f"This convention works with {sizes}, not {deck}.{other}")
    return code


def save_if_asked(context: typer.Context, **measured: object) -> None:
    if context.params.get("save"):
        changes = given(context) | measured
        source = context.get_parameter_source("model")
        if source and source.name == "ENVIRONMENT":
            changes.pop("model", None)
        stored.save(changes)
        complain(f"Saved in {stored.path()}.")


def lexicon(context: typer.Context) -> Lexicon:
    return Lexicon(language(context), Vocabulary.SHOW)


def cards(
    context: typer.Context, words: list[str], count: int, deck: Collection[Card] = DECK
) -> list[Card]:
    """Read cards typed as codes or as words, however the shell has split them."""
    known = lexicon(context)
    try:
        found = parse_cards(" ".join(words), known, deck)
    except InvalidCard as error:
        raise BadInput(f"{error}. Write cards like {examples(known.language)}.") from error
    if len(found) != count:
        raise BadInput(f"Give {COUNTS[count]} card{'s' * (count > 1)}, not {len(found)}.")
    return found


def card(context: typer.Context, *words: str) -> Card:
    return cards(context, list(words), 1)[0]

"""`--language`: typed, logged, printed, shown, heard and spoken."""

import json
import subprocess
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from benchmarks.scripts import phrasebook
from fifthcard.audio.samples import RATE
from fifthcard.errors import BadInput, Missing, Mistakes
from fifthcard.hearing import choice, library
from fifthcard.hearing.choice import Recognisers
from fifthcard.screen.pages import Pages
from fifthcard.setup import setlist
from fifthcard.setup.settings import Settings
from fifthcard.speech.clips import Clips
from fifthcard_engine import Card
from fifthcard_grammars.language import Language, language
from tests.support import sound

OTHERS = ("es", "fr", "de", "it")
ROW = [Card.from_code(code) for code in ("5S", "JH", "9C", "2D")]
HIDDEN = dict(
    zip(OTHERS, ("jota de picas", "valet de pique", "Pik Bube", "fante di picche"), strict=True)
)
DATA = Path(__file__).parents[1] / "data"
GERMAN_LOG = DATA / "logs/format-3-german.log"


def test_typed_cards_are_echoed_in_full_and_codes_stay_english(cli):
    printed = cli("decode", "cinco de picas", "J♥", "9C", "2D", "--language", "es").stdout
    assert "5S JH 9C 2D  cinco de picas, jota de corazones, nueve de tréboles" in printed
    assert "jota de picas" in printed
    error = cli("decode", "five of spades", "--language", "fr", status=2).stderr
    assert "Write cards like 5S, 10H, QD or 'cinq de pique'." in error


def test_a_log_keeps_its_language(cli, tmp_path):
    typed = ("--no-microphone", "--silent", "--log", "show.log", "--language", "de")
    live = cli("listen", *typed, "--json", stdin="Pik Fünf, Herzbube, Kreuz neun, Karo 2\n")
    again = cli("replay", "show.log", GERMAN_LOG, "--json")
    assert (live.reveals, again.reveals) == (["JS"], ["JS", "JS"])
    assert all("Pik Bube" in e["say"] for e in again.events if e["event"] == "reveal")
    page = cli("review", GERMAN_LOG, "--html").stdout
    assert '<html lang="de">' in page and "Pik Bube" in page


def test_the_command_line_overrides_an_act_which_overrides_the_settings(tmp_path):
    def chosen(text, **given):
        (path := tmp_path / "act.toml").write_text(text)
        act, settings = setlist.from_file(path, Settings(language="it"), given, found := Mistakes())
        found.refuse()
        assert act.language is settings.pack and act.next == act.language.hear["next_trick"]
        return settings.language

    trick = '[[trick]]\nname = "cheney"\n'
    assert chosen(trick) == "it"
    assert chosen('language = "es_MX"\nlines.reveal = "Veo {card:el}."\n' + trick) == "es"
    assert chosen('language = "es"\n' + trick, language="FR") == "fr"
    with pytest.raises(BadInput, match="'language' does not belong under this heading"):
        chosen(trick + 'language = "es"')
    with pytest.raises(BadInput, match=r"'klingon' is not a language. Choose from en \(English"):
        chosen('language = "klingon"\n' + trick)


def test_a_new_act_names_its_language(cli):
    cli("act", "new", "mine.toml", "--language", "it")
    row = phrasebook("it").plain(ROW)
    assert cli("perform", "mine.toml", "--from", "-", "--json", stdin=row).reveals == ["JS"]


@pytest.mark.parametrize(
    ("code", "indices", "caption"),
    [("fr", "VDR", "L'as de pique"), ("de", "BDK", "Das Pik Ass")],
)
def test_pages_have_the_local_indices_and_articles(code, indices, caption):
    pages = Pages(language(code))
    words = json.loads(pages.asset("words.js").text.removeprefix("export default ")[:-1])
    assert "".join(words["rank_signs"][-3:]) == indices
    assert words["captions"]["AS"].replace("\u2019", "'") == caption
    assert f'<html lang="{code}">' in pages.page("audience").text


@pytest.fixture
def installed(monkeypatch, model_path, moonshine_path, parakeet_path):
    paths = {"vosk": model_path, "moonshine": moonshine_path, "parakeet": parakeet_path}

    def only(*names):
        found = [each for name in names for each in library.named(str(paths[name]))]
        monkeypatch.setattr(library, "installed", lambda: found)

    return only


def test_the_english_models_never_hear_another_language(installed, model_path):
    spanish, cure = language("es"), "needs Parakeet. Run `fifthcard model install --recogniser"
    installed("vosk", "moonshine", "parakeet")
    for asked in ("", "both", "parakeet"):
        assert [each.kind.name for each in choice.present(spanish, "", asked)] == ["parakeet"]
    with pytest.raises(BadInput, match="Moonshine does not hear Spanish"):
        Recognisers.chosen(spanish, recogniser="moonshine")
    with pytest.raises(Missing, match="Give --model a Vosk model of Spanish"):
        Recognisers.chosen(spanish, recogniser="vosk")
    installed("vosk", "moonshine")
    with pytest.raises(Missing, match=cure):
        Recognisers.chosen(spanish)
    with pytest.raises(Missing, match=f"(?s)may not be Spanish.*{cure}"):
        Recognisers.chosen(spanish, str(model_path)).loaded()


def renamed(code):
    """Return English under another code, since only an English Vosk model is to be had."""
    tables = language().tables
    return Language(code, tables | {"language": language("es").tables["language"]})


def test_a_vosk_model_that_knows_the_cards_hears_alone(installed, model_path):
    installed("moonshine", "parakeet")
    assert Recognisers.chosen(renamed("xx"), str(model_path)).titles == "Vosk"


@pytest.mark.parametrize(
    ("pack", "voice", "error"),
    [
        (renamed("xx"), "", "No voice on this computer speaks Spanish"),
        (language("es"), "german", "The voice german does not speak Spanish"),
    ],
)
def test_a_voice_that_does_not_speak_it_is_refused(pack, voice, error):
    with closing(Clips(pack, voice, 160)) as clips, pytest.raises(Missing, match=error):
        clips.warm_up()


def likeness(tape, text, voice, folder):
    """Return how well the tape holds espeak's own reading of a text in that voice, up to 1."""
    path = folder / "reference.wav"
    subprocess.run(["espeak-ng", "-v", voice, "-s", "160", "-w", path, text], check=True)

    def spectra(samples):
        frames = np.lib.stride_tricks.sliding_window_view(samples, 400)[::80]
        return np.sqrt(np.abs(np.fft.rfft(frames * np.hanning(400))))

    wanted, heard = spectra(np.trim_zeros(sound.read(path))), spectra(tape)
    stretches = (heard[at : at + len(wanted)] for at in range(len(heard) - len(wanted)))
    return max(np.corrcoef(wanted.flat, each.flat)[0, 1] for each in stretches if each.any())


@pytest.mark.room
@pytest.mark.parametrize("code", OTHERS)
def test_a_spoken_round_is_revealed_aloud_in_its_language(
    code, room, start, parakeet_path, tmp_path
):
    show = start("listen", "--language", code, "--model", parakeet_path, "--read-back", "never")
    show.expect("ready", within=120)
    speech = np.pad(sound.read(DATA / f"rounds/{code}.mp3"), RATE // 2)
    with room.taping() as tape:
        room.play(speech + sound.hush(len(speech) / RATE))  # Pure zeros pass for a dropout.
        before = len(tape.samples)
        said = show.expect("reveal", card="JS", shown=list(map(str, ROW)))["say"]
        room.await_quiet(tape)
    assert HIDDEN[code] in said
    own, english = (
        likeness(tape.samples[before - RATE :], said, voice, tmp_path) for voice in (code, "en")
    )
    assert own > 0.9 > english
    assert (show.end(), show.errors()) == (0, "")

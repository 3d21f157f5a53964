"""Second sight from the command line: a performer's own code, the log, and real speech."""

from pathlib import Path

import pytest

from benchmarks.equipment import sound
from fifthcard.errors import BadInput
from fifthcard.files.signals import load_signals
from fifthcard_engine import DECK
from fifthcard_grammars.language import language
from fifthcard_grammars.signals import signals_from

OWN = (Path(__file__).parents[2] / "examples/signals.toml").read_text("utf-8")
KING = "One moment. Listen hard, and now announce this little secret."
FIVE = "Dig deep, can you see exactly which card she secretly looked at?"


@pytest.fixture
def own(tmp_path):
    def write(old="", new=""):
        assert old in OWN
        (path := tmp_path / "own.toml").write_text(OWN.replace(old, new), "utf-8")
        return str(path)

    return write


def test_signal_says_what_to_ask(cli, own):
    assert cli("signal", "five of diamonds", "--json").events == [{"card": "5D", "say": FIVE}]
    assert cli("signal", "KS", "--signals", own()).stdout == f"{KING}\n"


def test_a_covert_card_is_private(cli):
    said = f"{FIVE.replace('deep', 'down')}\n{FIVE}"
    events = cli("perform", "second-sight", "--covert", "--from", "-", "--json", stdin=said).events
    assert [(each["event"], each["private"]) for each in events] == [
        ("ask", True),
        ("reveal", True),
    ]


def test_an_act_with_its_own_code_replays_from_the_log_alone(cli, own, tmp_path):
    tricks = '[[trick]]\nname = "second-sight"\n'
    (tmp_path / "act.toml").write_text(f'{tricks}{tricks}signals = "own.toml"\nrounds = 1\n')
    code = Path(own())
    said = "\n".join((KING, FIVE, "next trick", FIVE, KING, KING))
    show = cli("perform", "act.toml", "--from", "-", "--log", "log", "--json", stdin=said)
    code.unlink()
    assert show.reveals == cli("replay", "log", "--json").reveals == ["5D", "KS"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ('"9 10"', '[9, "ten"]'),
        ('"black"', '"♣, spade"'),
        ('"4 8"', '"4C 4D 4H 4S eight"'),
        ("{group}", "{Group}"),
    ],
)
def test_cards_may_be_written_in_any_usual_way_and_are_logged_whole(own, old, new):
    usual, signals = load_signals(language(), own()), load_signals(language(), own(old, new))
    assert [*map(signals.question, DECK)] == [*map(usual.question, DECK)]
    assert signals_from(signals.as_table(), language()) == signals


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("question =", "ask =", "begin with the question"),
        ("{place}", "{place", "begin with the question"),
        ("{place}", "{place} {place}", "each only once"),
        ("{place}", "{place} {more}", r"add a \[more\] heading"),
        (" {place}", "", "'place' is not a blank"),
        ('"9 10"', '"9"', r"\[group\] has no phrase for T\."),
        ('"9 10"', '"9 10 J"', "gives JC both 'try picturing' and 'now announce'"),
        ('"9 10"', '"9 11"', "'11' is no rank"),
        ('"A 2 3 4"', '"A-4"', "write the range out"),
        ('"9 10"', "true", "needs its cards"),
        ("try picturing", "take 2", "no digits"),
        ("try picturing", "Look closely", "given twice"),
        ('"3 7 K"\n"what\'s hidden" = "4 8"', '"3 4 7 8 K"', "3C and 4C have the same signal"),
        ("{colour}.", "Undo {colour}.", "taken for something else"),
    ],
)
def test_a_faulty_code_is_refused_with_its_cause(own, old, new, problem):
    with pytest.raises(BadInput, match=problem):
        load_signals(language(), own(old, new))


def test_check_finds_near_phrases_and_unknown_words(cli, own):
    def checked(*more, status):
        run = cli("perform", "second-sight", "--check", "--silent", "--json", *more, status=status)
        return [each["detail"] for each in run.events if each["grade"] != "ok"]

    assert checked("--no-microphone", status=0) == []
    near, unknown = checked("--signals", own("try picturing", "slowly zorblax"), status=2)
    assert "'slowly describe' into 'slowly zorblax'" in near
    assert "Vosk does not know the word 'zorblax'" in unknown


@pytest.mark.parametrize(("option", "phrase"), [("--hold", "tell everyone"), ("--cue", "can you")])
def test_a_cue_or_hold_inside_a_question_is_refused(cli, option, phrase):
    assert "is also in" in cli("perform", "second-sight", option, phrase, status=2).stderr


def test_the_pocket_card_has_every_phrase_as_text(cli, own):
    page = cli("crib", "--signals", own("try picturing", "try <b> picturing")).stdout
    assert "try &lt;b&gt; picturing</th><td>9 10<" in page
    assert "dig deep</th><td>&diams;<" in cli("crib", "--trick", "second-sight").stdout


def test_it_is_heard(cli, model_path, tmp_path):
    texts = ("Take any card you like, and show it to me.", FIVE.replace("exactly", "now"), FIVE)
    parts = (part for text in texts for part in (sound.spoken(text), sound.hush(1.5)))
    speech = sound.write(tmp_path / "sight.wav", sound.hush(1), *parts)
    events = cli("perform", "second-sight", "--from", speech, "--json").events
    assert [event.get("card", event["event"]) for event in events] == ["ask", "5D"]

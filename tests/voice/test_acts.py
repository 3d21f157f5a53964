"""Act files: rehearsing them, their mistakes, `act new`, `--check`, and their logs."""

import re
import shutil
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from fifthcard.errors import BadInput, Mistakes
from fifthcard.files.new_act import write_new_act
from fifthcard.files.showlog import read_log
from fifthcard.session.stage import Stage
from fifthcard.setup import setlist
from fifthcard.setup.settings import Settings
from fifthcard.speech import script
from fifthcard_engine import PRESETS
from fifthcard_engine.inputs import Silence
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.language import language
from tests.support import sound
from tests.support.sound import hush, spoken

EXAMPLES, DATA = Path(__file__).parents[2] / "examples", Path(__file__).parents[1] / "data"
CHENEY = '\n[[trick]]\nname = "cheney"\n'


@pytest.fixture
def load(tmp_path):
    def load(text, saved=None, **given):
        (path := tmp_path / "act.toml").write_text(text)
        act, _ = setlist.from_file(path, saved or Settings(), given, mistakes := Mistakes())
        mistakes.refuse()
        return act

    return load


def without_source(events):
    return [{key: value for key, value in event.items() if key != "source"} for event in events]


@pytest.mark.parametrize(
    ("name", "tricks", "reveals", "last"),
    [
        ("stage", ["second-sight", "cheney", "any-card"], ["5D", "KS", "9S"], "The seven of clubs"),
        ("close-up", ["cheney", "stack"], ["KH", "QD", "6C"], "Six of clubs."),
        ("classroom", ["cheney", "water-and-wine"], ["JS", "KH", "9S"], "Count the face-up"),
        ("salon", ["cheney", "stack", "second-sight"], ["KH", "TS", "6D", "5D"], "Siento una"),
    ],
)
def test_an_example_rehearses_and_its_log_replays_alone(name, tricks, reveals, last, cli, tmp_path):
    act = shutil.copytree(EXAMPLES, tmp_path / "mine") / f"{name}.toml"
    done = cli("perform", act, "--from", act.with_suffix(".txt"), "--log", "act.log", "--json")
    assert [event["name"] for event in done.events if event["event"] == "trick"] == tricks
    said = [event["say"] for event in done.events if "say" in event]
    assert (done.reveals, said[-1][: len(last)]) == (reveals, last)
    doubts = {"abandoned", "ask", "read_back"} & {event["event"] for event in done.events}
    assert doubts == ({"read_back"} if name == "classroom" else set())  # It always reads back.
    assert not re.search(r"[\[{]", " ".join(event.get("say", "") for event in done.events))
    public = [event for event in done.events if "say" in event and not event.get("private")]
    assert bool(public) == (name != "close-up")
    shutil.rmtree(tmp_path / "mine")
    assert without_source(cli("replay", "act.log", "--json").events) == done.events


def test_an_act_rehearses_from_a_recording(cli, tmp_path):
    (tmp_path / "act.toml").write_text(f'[[trick]]\nname = "stack"\nbottom = "JD"{CHENEY}')
    said = [spoken("number twenty seven"), spoken("next trick"), sound.human_round()]
    sound.write(tmp_path / "act.wav", *(part for each in said for part in (each, hush(1.5))))
    assert cli("perform", "act.toml", "--from", "act.wav", "--json").reveals == ["AS", "9S"]


@pytest.mark.parametrize(
    ("trick", "typed"),
    [
        (["cheney", "--convention", "chased"], "5S JH 9C 2D"),
        (["stack", "--stack", "aronson", "--bottom", "KC"], "twelve"),
        (["water-and-wine", "--count", "7"], "next\nnext\nnext\nnext"),
    ],
)
def test_a_lone_trick_takes_the_stage_options_and_replays(trick, typed, cli):
    staged = ("--cue", "let us begin", "--hold", "tell us now", "--log", "one.log", "--json")
    typed = f"let us begin\n{typed}\ntell us now\n"
    ready, *live = cli(
        "perform", *trick, *staged, "--no-microphone", "--silent", stdin=typed
    ).events
    names = [event["event"] for event in (ready, *live)]
    assert (names[:2], names[-2], "trick" in names) == (["ready", "awake"], "held", False)
    assert without_source(cli("replay", "one.log", "--json").events) == live


@pytest.mark.parametrize(
    ("file", "reveals"),
    [("1.log", ["JS"]), ("2.log", ["JS", "9S", "6S"]), ("3.log", ["JS", "6S"])],
)
def test_a_log_of_each_format_opens(file, reveals, cli):
    assert cli("replay", DATA / "logs" / f"format-{file}", "--json").reveals == reveals


@pytest.mark.parametrize(
    ("sound_part", "damage"),
    [('"cheney"', '"chaney"'), ("{card}", "{crad}"), ('"first": 1', '"first": 9'), ("4C 2H", "4C")],
)
def test_a_damaged_act_in_a_log_is_refused(sound_part, damage):
    text = (DATA / "logs/format-2.log").read_text()
    assert sound_part in text
    with pytest.raises(BadInput):
        list(read_log(enumerate(text.replace(sound_part, damage).splitlines(), 1), "log"))


def test_the_first_released_act_opens(load):
    act = load((DATA / "acts/first.toml").read_text())
    assert [rules.trick for rules in act.tricks] == ["cheney", "stack", "whispering-jokers"]
    assert (act.tricks[0].convention, act.tricks[1].stack) == (
        PRESETS["chased"],
        STACKS["mnemonica"],
    )


def test_settings_yield_to_the_act_and_the_act_to_the_command_line(load, tmp_path):
    (tmp_path / "ours.toml").write_text('suits = "CHSD"')
    text = f'hold = "top hold"{CHENEY}cue = "own cue"\nconvention = "ours.toml"{CHENEY}hold = ""'
    saved = Settings(cue="saved cue", hold="saved hold")
    first, second = load(text, saved).tricks
    assert [(r.cue, r.hold) for r in (first, second)] == [
        ("own cue", "top hold"),
        ("saved cue", ""),
    ]
    assert (first.convention, second.convention) == (PRESETS["chased"], PRESETS["standard"])
    assert {rules.cue for rules in load(text, saved, cue="given").tricks} == {"given"}


def test_what_was_saved_for_other_tricks_leaves_stebbins_as_it_was():
    (rules,) = setlist.lone("stebbins", Settings(cue="a b", stack="aronson"), {})[0].tricks
    assert (rules.cue, rules.stack) == ("", STACKS["stebbins"])


def test_an_act_as_people_type_it(load):
    typed = '[Lines]\nFaint-Card = """Once\n  more."""\n[Trick]\nName = "Water and Wine"\nCOUNT = 9'
    (rules,) = load(typed).tricks
    assert (rules.trick, rules.count) == ("water-and-wine", 9)
    assert rules.wordings.lines == {"faint_card": ("Once more.",)}


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('name = "x"', "there is no trick"),
        ('[[tricks]]\nname = "cheney"', "Did you mean 'trick'"),
        ('trick = "cheney"', "trick must be a [[trick]] heading"),
        ("[[trick]]\nrounds = 2", "trick 1: it has no name"),
        (
            CHENEY + '[[trick]]\nname = "stak"',
            "trick 2: 'stak' is not a trick. Did you mean 'stack'",
        ),
        ('voise = "x"' + CHENEY, "'voise' is not a key of an act. Did you mean 'voice'"),
        (CHENEY + "round = 2", "Did you mean 'rounds'"),
        (CHENEY + 'stack = "aronson"', "'stack' is not a key of cheney"),
        (CHENEY + 'voice = "x"', "Move it above"),
        ('[lines]\nnext = "x y z"' + CHENEY, "Move it above"),
        (CHENEY + "rounds = 0", "rounds must be a whole number from 1 to 1000"),
        (CHENEY + 'covert = "yes"', "covert must be true or false"),
        (CHENEY + 'read_back = "alwys"', "Did you mean 'always'"),
        (CHENEY + 'convention = "chasd"', "trick 1: 'chasd' is not a preset"),
        ('[[trick]]\nname = "stack"\nstack = "mnemonika"', "Did you mean 'mnemonica'"),
        ('[[trick]]\nname = "stack"\nbottom = "1X"', "bottom must be one card"),
        ('[[trick]]\nname = "water-and-wine"\ncount = 52', "from 1 to 51"),
        ('lines.reveel = "x"' + CHENEY, "'reveel' is not a line. Did you mean 'reveal'"),
        ('[[trick]]\nname = "stack"\nlines.reveal = "x"', "not a line that stack says"),
        ("lines.reveal = []" + CHENEY, "lines.reveal must be text in quotes, or a list"),
        ('lines.reveal = "{crad}"' + CHENEY, "lines.reveal: '{crad}' is not a field"),
        ('lines.reveal = ["ok", "{color}"]' + CHENEY, "Did you mean '{colour}'"),
        ('lines.reveal = "{card.__class__}"' + CHENEY, "is not a field"),
        ('lines.reveal = "the {card"' + CHENEY, "Did you mean '{card}'"),
        ('lines.faint_card = "{card}"' + CHENEY, "is not a field of this line"),
        ('lines.reveal = "[pause two]"' + CHENEY, "'[pause two]' is not a direction"),
        ('lines.reveal = "[pause 1500]"' + CHENEY, "over 60 seconds"),
        ('lines.reveal = "[sound gong.wav]"' + CHENEY, "there is no sound 'gong.wav'"),
        ('lines.reveal = "[sound ../gong.wav]"' + CHENEY, "outside the act's folder"),
        ('next = ""' + CHENEY, "next must be a phrase"),
        ('next = "spirits attend"' + CHENEY + 'cue = "Spirits, attend!"', "also in the cue"),
        ('next = "go on"\n[[trick]]\nname = "stack"', "means something else in stack"),
        (CHENEY * 101, "over 100 tricks"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, told, load):
    with pytest.raises(BadInput) as refusal:
        load(text)
    assert told in str(refusal.value)
    assert all("act.toml: " in line for line in str(refusal.value).splitlines())


def test_a_new_act_lists_every_line_and_runs_with_all_of_it_uncommented(load, cli, tmp_path):
    cli("act", "new", "new.toml")
    assert cli("perform", "new.toml", "--from", "-", "--json", stdin="5S JH 9C 2D").reveals == [
        "JS"
    ]
    whole = re.sub(r"(?m)^# (?=[\w.]+ = |\[\[)", "", (tmp_path / "new.toml").read_text())
    assert tomllib.loads(whole)["lines"] == language().lines
    assert len(load(whole).tricks) == 5
    with pytest.raises(BadInput, match="exists"):
        write_new_act(language(), tmp_path / "new.toml")


def test_a_check_finds_every_mistake_at_once(cli, tmp_path):
    (tmp_path / "noise.wav").write_text("not a sound")
    top = 'voice = "en_GB-cori-high"\nlines.reveel = "x"'
    (tmp_path / "act.toml").write_text(f'{top}{CHENEY}{CHENEY}cue = "zxqvolt awake"\nruonds = 1')
    told = cli("perform", "act.toml", "--check", "--recogniser", "vosk", status=3).stderr
    assert all(word in told for word in ("reveel", "ruonds", "zxqvolt", "voices install"))
    (tmp_path / "act.toml").write_text(f'lines.reveal = "[sound noise.wav]"{CHENEY}')
    assert "noise.wav" in cli("perform", "act.toml", "--check", status=2).stderr


def test_a_check_lists_the_clips_that_a_folder_lacks(cli, tmp_path):
    (tmp_path / "me").mkdir()
    sound.write(tmp_path / "me/hold-the-jokers-to-your-ear.wav", spoken("hold the jokers"))
    (tmp_path / "act.toml").write_text('voice = "me"\n[[trick]]\nname = "whispering-jokers"')
    told = cli("perform", "act.toml", "--check", "--no-microphone", status=1).stderr
    assert ("what-is-left-is-pile-three.wav" in told, "hold-the-jokers" in told) == (True, False)


@pytest.mark.parametrize("command", [["listen"], ["perform", "stack"]])
def test_covert_refuses_to_start_with_nowhere_to_send_the_card(command, cli):
    assert "--earpiece" in cli(*command, "--covert", "--no-microphone", status=2).stderr


SAYS_EVERYTHING = f"""
[lines]
reveal = ["{{name}} sees a {{colour}} card, the {{card}}.", "The {{rank}}. [pause 1] A {{suit}}."]
choice = "Did you say {{first}} or was it {{second}}?"
placing = "So the {{card}} goes to {{position}}."
miss = "It was the {{card}} because {{slip}}"
at = "At {{position}} lies the {{card}}, I promise."
{CHENEY}
[[trick]]
name = "stack"
"""
HEARD = [
    *("5S JH 9C 2D", "no it was the ten of spades", "8S 4C 7H TC", "5S 2C 6S KH", "start over"),
    *("5S, a red queen, 9C 2D", "next trick", "7D", "twelve", "KC", "sixty", "QH at nine"),
    {"thirteen": 0.6, "thirty": 0.4},
    {"ace of clubs": 0.6, "eight of clubs": 0.4},
]


def test_all_that_an_act_says_was_rendered_before_it_began(load):
    act, said = load(SAYS_EVERYTHING), []
    stage = Stage(Settings(earpiece="an earpiece"), json=True)
    stage.speaker = SimpleNamespace(say=lambda line, at_climax: said.append(line))
    ready, session = set(script.texts(stage.repertory(act))), stage.performance(act)
    session.start()
    for t, heard in enumerate(HEARD):
        alternatives = tuple(heard.items()) if isinstance(heard, dict) else ((heard, 1.0),)
        session.run([Heard(alternatives, 10.0 * t), Silence(10.0 * t + 9)])
    assert {line.name for line in said} >= {"reveal", "miss", "choice", "placing", "at", "found"}
    for line in said:
        for sentence in (step for step in script.steps(line) if isinstance(step, str)):
            assert sentence in ready or ready.issuperset(script.phrases(sentence, line.climax))

"""`fifthcard review`. 5S JH 9C 2D hides JS, and 8S 4C 7H TC hides 9S."""

import base64
import io
import json
import random
import re
import shutil
from pathlib import Path

import av
import numpy as np
import pytest

from fifthcard.display.review.account import Words, clock
from fifthcard.display.review.text import print_review
from fifthcard.files.showlog import ShowLog
from fifthcard.session.replay import replay_all
from fifthcard.session.review import read_evening
from fifthcard.session.stage import Stage
from fifthcard.setup.settings import Settings
from fifthcard.show.items import Opening
from fifthcard.show.observer import Observer
from fifthcard.show.rules import Act
from fifthcard_engine import Card
from fifthcard_engine.inputs import Button, End, Silence, Tap
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard
from fifthcard_grammars.language import language
from tests.support.sound import hush, write

ROOT = Path(__file__).parents[2]
DATA, EXAMPLES = ROOT / "tests/data", ROOT / "examples"
FIRST, SECOND = "5S JH 9C 2D", "8S 4C 7H TC"
SPOKEN = "five of spades jack of hearts nine of clubs two of diamonds"
STORED = [
    *sorted(DATA.glob("logs/*")),
    *sorted(DATA.glob("talk/*.[tl][xo][tg]")),
    *sorted(path for path in DATA.glob("transcripts/*") if path.stem != "expected"),
]


def voice(t, *alternatives):
    weighed = (each if isinstance(each, tuple) else (each, 1.0) for each in alternatives)
    return Heard(tuple(weighed), t, Origin.VOICE)


def logged(path, *inputs, **opening):
    log = ShowLog(path)
    log.begin(Opening(Act((Settings().rules(),)), **opening))
    for each in inputs:
        log.write(each, eventful=True)
    log.close()
    return path


def reviewed(path, **settings):
    with Stage(Settings().changed(settings), json=False) as stage:
        evening, damage = read_evening(stage, str(path), settings)
    assert damage is None
    return evening


def rounds(evening):
    return [(str(each.card), *each.marks) for _, each in evening.rounds() if each.number]


def notes(evening, kind=None):
    every = (note for _, each in evening.rounds() for m in each.moments for note in m.notes)
    return [note for note in every if kind in (None, note.kind)]


@pytest.fixture
def rehearsed(tmp_path):
    def review(text, **settings):
        (path := tmp_path / "rehearsal.txt").write_text(text)
        return reviewed(path, **settings)

    return review


@pytest.mark.parametrize(
    ("t", "written"),
    [(0, "0:00"), (65.9, "1:05"), (3665, "1:01:05"), (None, ""), (float("nan"), "")],
)
def test_times(t, written):
    assert clock(t) == written


def test_a_doubt_is_never_rounded_away():
    shares = [Words(language()).percent(share) for share in (0, 0.001, 0.62, 0.999, 1)]
    assert shares == ["0%", "under 1%", "62%", "over 99%", "100%"]


@pytest.mark.parametrize("settings", [{}, {"hold": "tell us now"}], ids=["plain", "held"])
def test_a_review_tells_of_every_event_that_a_replay_gives(settings, capsys):
    class Events(list, Observer):
        def told(self, event, lines):
            self.append(event.name)

    kinds = ("card", "drop", "ignored", "ask", "read_back", "reveal", "held", "miss", "reset")
    for path in STORED:
        with Stage(Settings().changed(settings), json=True) as stage:
            stage.observers.append(replayed := Events())
            replay_all(stage, [str(path)], settings, None)
        print_review(evening := reviewed(path, **settings))
        told = [note.kind for note in notes(evening) if note.kind in kinds]
        assert told == [name for name in replayed if name in kinds], path
        assert all(0 <= note.share <= 1 for note in notes(evening, "card")), path
        assert "{" not in capsys.readouterr().out.partition("Round 1")[2], path


@pytest.mark.parametrize("settings", [{}, {"cue": "spirits attend", "hold": "tell us now"}])
def test_any_mix_of_words_and_taps_is_told_once_and_in_order(settings, tmp_path):
    chance, deck = random.Random(1), f"{FIRST} {SECOND} JS".split()
    talk = [FIRST, SECOND, *deck, "no", "sorry", "yes", "start over", "say again", "it was the 9S"]
    talk += ["spirits attend", "tell us now", "the red queen", "lovely"]
    inputs, t = [], 0.0
    for _ in range(250):
        t += chance.choice([0.5, 1, 1, 3, 9, 40])
        button = chance.choice([*Button])
        tap = Tap(button, Card.from_code(chance.choice(deck)), chance.randint(1, 4), t)
        words = Heard(((chance.choice(talk), 0.7), (chance.choice(talk), 0.3)), t)
        inputs += [Silence(t), tap if chance.random() < 0.2 else words]
    evening = reviewed(logged(tmp_path / "show.log", *inputs), **settings)
    every = [each for _, each in evening.rounds()]
    assert [m.t for each in every for m in each.moments if m.text] == [i.t for i in inputs[1::2]]
    numbers = [each.number for each in every if each.number]
    assert numbers == [*range(1, len(numbers) + 1)] and len(numbers) > 5
    for each in every:
        reveals = [n.text for m in each.moments for n in m.notes if n.kind == "reveal"]
        assert bool(reveals) == bool(each.card)
        assert all("same round" in text for text in reveals[1:])


def test_a_read_back_gives_the_rival_rows_as_they_stood(rehearsed):
    evening = rehearsed(f"[1] {FIRST}\n[9] {SECOND}", read_back="always")
    assert rounds(evening) == [("JS", "read_back"), ("9S", "read_back")]
    assert "set always" in notes(evening, "read_back")[0].text
    assert notes(evening, "read_back")[0].rivals[0].meaning == "hides the jack of spades"


def test_a_question_gives_the_hearings_and_the_rows_that_led_to_it(tmp_path):
    unsure = voice(65, (SPOKEN, 0.6), (SPOKEN.replace("five", "four"), 0.4))
    evening = reviewed(logged(tmp_path / "show.log", unsure, Silence(70), End(70)))
    [ask] = notes(evening, "ask")
    assert ask.text == "Asked for card 1, because the hidden card hung on it."
    assert [(str(row[0]), round(share, 1), meaning) for row, share, meaning in ask.rivals] == [
        ("5S", 0.6, "hides the jack of spades"),
        ("4S", 0.4, "hides the ten of spades"),
    ]
    assert evening.shows[0].rounds[0].moments[0].alternatives == unsure.alternatives
    assert rounds(evening) == [("None", "asked", "unrevealed")]


def test_what_follows_a_reveal_and_is_about_it_stays_in_its_round(rehearsed):
    fixed = "[1] 5S JH 9C 3D\n[4] That's wrong, the last card is the queen of diamonds.\n"
    evening = rehearsed(f"{fixed}[40] {SECOND}\n[44] No, it was the ten of spades.")
    assert [marks for _, *marks in rounds(evening)] == [["corrected"], ["missed"]]


def test_untimed_words_go_with_their_own_round(rehearsed):
    evening = rehearsed(f"{FIRST}\n{SECOND}", read_back="always")
    texts = [[m.text for m in each.moments if m.text] for _, each in evening.rounds()]
    assert texts == [[f'"{FIRST}"'], [f'"{SECOND}"']]
    assert [card for card, *_ in rounds(evening)] == ["JS", "9S"]


def test_a_near_miss_of_the_cue_is_named(rehearsed):
    evening = rehearsed(f"[1] Mabel, are you there?\n[3] {FIRST}", cue="are you there mabel")
    assert '"are you there mabel"' in notes(evening, "near_miss")[0].text
    assert {note.text.partition(": ")[2] for note in notes(evening, "ignored")} == {
        "the show was asleep."
    }
    assert rounds(evening) == [("None", "near_miss", "unrevealed")]


def test_taps_are_told(tmp_path):
    taps = [Tap(Button.CARD, Card.from_code(c), t=t) for t, c in enumerate(FIRST.split(), 1)]
    evening = reviewed(logged(tmp_path / "show.log", *taps, Tap(Button.REVEAL, t=5)))
    texts = [moment.text for moment in evening.shows[0].rounds[0].moments]
    assert texts[::4] == ["Tapped the five of spades.", "Tapped Reveal."]
    assert rounds(evening) == [("JS",)]


def test_a_restart_continues_its_show_and_a_new_show_does_not(tmp_path):
    before = (Heard.typed(FIRST, 1), Heard.typed("8S 4C", 20), Silence(21))
    after = (Tap(Button.HALT, t=21.5), Heard.typed("7H TC", 23), End(30))
    logged(log := tmp_path / "show.log", *before, recording="a.wav")
    logged(log, *after, earlier=before, recording="b.wav")
    logged(log, Heard.typed(FIRST, 1))
    evening = reviewed(log)
    assert [(n, e.number, str(e.card)) for n, e in evening.rounds()] == [
        *((1, 1, "JS"), (1, 2, "9S"), (2, 1, "JS"))
    ]
    assert evening.shows[0].recordings == [("a.wav", 0), ("b.wav", 21.5)]
    assert "The show was restarted." in [m.text for m in evening.shows[0].rounds[1].moments]
    alone = logged(tmp_path / "later.log", *after, earlier=before)
    assert rounds(reviewed(alone)) == [("JS",), ("9S",)]


def test_an_act_as_json(cli):
    act = ("perform", EXAMPLES / "classroom.toml", "--from", EXAMPLES / "classroom.txt")
    performed = cli(*act, "--log", "act.log", "--json")
    *told, summary = cli("review", "act.log", "--json").events
    assert [each["card"] for each in told if each["card"]] == performed.reveals
    assert {each["trick"] for each in told} == {
        event["name"] for event in performed.events if event["event"] == "trick"
    }
    assert summary["rounds"] == len(told) > 1


def test_damage_is_reported_after_all_that_could_be_read(cli, tmp_path):
    log = logged(tmp_path / "show.log", Heard.typed(FIRST, 1))
    log.write_text(log.read_text() + 'rubbish\n{"t": 9, "is": "end"}\n')
    done = cli("review", "show.log", status=2)
    assert "Revealed the jack of spades." in done.stdout
    assert "show.log, line 3" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["absent.log"], "Check the name"),
        (["show.log", "show.log"], "one file at a time"),
        (["show.log", "--recording", "a.wav"], "Give --html too"),
        (["show.log", "--html", "--recording", "show.log"], "not a recording"),
        (["show.log", "--html", "--recording", "a", "--recording", "b"], "1 in all, not 2"),
    ],
)
def test_bad_input(arguments, complaint, cli, tmp_path):
    logged(tmp_path / "show.log", Heard.typed(FIRST, 1))
    assert complaint in cli("review", *arguments, status=2).stderr


def test_words_stay_text_in_the_terminal(tmp_path, capsys):
    print_review(reviewed(logged(tmp_path / "a.log", voice(1, "\x1b[2J [red]{0}\nRound 9"))))
    assert '"\\x1b[2J [red]{0} Round 9"' in capsys.readouterr().out


def test_the_page_plays_each_moment_and_keeps_words_as_text(cli, browser, tmp_path):
    (night := tmp_path / "night/audio").mkdir(parents=True)
    tone = (0.3 * np.sin(np.arange(16_000) / 5)).astype(np.float32)
    write(night / "show.wav", np.concatenate([hush(4), tone, hush(3)]))
    hostile = '<img src=x onerror="document.title=1"></script>'
    inputs = (voice(1, hostile), Silence(4), voice(5.2, SPOKEN), End(8))
    logged(night.parent / "show.log", *inputs, recording=str(night / "show.wav"))
    shutil.move(night.parent, tmp_path / "moved")
    assert not cli("review", "moved/show.log", "--html", "page.html").stderr

    html = (tmp_path / "page.html").read_text()
    sound = base64.b64decode(re.search('base64,([^"]+)', html)[1])
    with av.open(io.BytesIO(sound)) as container:
        loud = [f.time for f in container.decode() if np.abs(f.to_ndarray()).max() > 0.1]
    assert (loud[0], loud[-1]) == pytest.approx((4, 5), abs=0.2)

    page, fetched = browser.new_page(), []
    page.on("request", lambda request: fetched.append(request.url.partition(":")[0]))
    page.goto((tmp_path / "page.html").as_uri())
    assert page.locator(".words").first.inner_text() == f'"{hostile}"'
    assert page.locator("img").count() == 0
    page.get_by_label("Play from 0:05").first.click()
    assert 3 <= page.evaluate("document.querySelector('audio').currentTime") < 5.7
    page.wait_for_function("!document.querySelector('.playing')")
    assert 5.7 <= page.evaluate("document.querySelector('audio').currentTime") < 8
    assert set(fetched) <= {"file", "data"}
    page.close()

    (tmp_path / "moved/audio/show.wav").rename(tmp_path / "elsewhere.wav")
    silent = cli("review", "moved/show.log", "--html")
    assert "give --recording" in silent.stderr and "<audio" not in silent.stdout
    named = cli("review", "moved/show.log", "--html", "--recording", "elsewhere.wav")
    assert named.stdout.strip() == html


@pytest.mark.room
def test_a_recorded_show_names_its_recording(room, start, cli, tmp_path):
    show = start("listen", "--silent", "--log", tmp_path / "show.log", "--record", tmp_path / "in")
    show.expect("ready")
    show.type(FIRST)
    show.expect("reveal")
    assert show.end() == 0
    opening = json.loads((tmp_path / "show.log").read_text().partition("\n")[0])
    assert [Path(opening["recording"])] == [*(tmp_path / "in").iterdir()]

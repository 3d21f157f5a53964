"""Learning second sight from the coach."""

import tomllib
from pathlib import Path

import pytest

from fifthcard.files.history import History, Subjects
from fifthcard_engine import DECK, Card, Convention
from fifthcard_engine.coach import Coach
from fifthcard_engine.coach.dealer import Dealer
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import stebbins
from fifthcard_engine.utterances import Drill
from fifthcard_grammars.language import codes, language
from fifthcard_grammars.sight_coaching import verbal_code
from fifthcard_grammars.signals import signals_from, usual_signals
from tests.support import sound
from tests.support.talk import Talk

OWN_FILE = Path(__file__).parents[2] / "examples/signals.toml"
USUAL = usual_signals(language())
# Thirteen phrases are too many for one lesson, and these hold the coach's own commands.
WORDS = "help why skip stop hint score apple pear plum fig lime date kiwi"
LONG = {
    "question": "{suit} and {rank}",
    "suit": {"cold night": "C", "dark day": "D", "hot tea": "H", "soft rain": "S"},
    "rank": {
        f"{word} now": rank for word, rank in zip(WORDS.split(), "A23456789TJQK", strict=True)
    },
}


def sitting(signals, drill=Drill.COURSE, record=None):
    verbal = verbal_code(signals, language())
    dealer = Dealer(Convention(), stebbins(), DECK[0], 1, verbal)
    talk = Talk(Coach(dealer, drill, record, course=Skill.SIGHT))
    talk.session.interpreter.expect({}, signals)
    return talk


def right_answer(signals, talk):
    question = talk.named("question")[-1]
    card = Card.from_code(*question["cards"])
    if "part" not in question:
        return signals.question(card)
    return signals.signal(card)[[part.name for part in signals.parts].index(question["part"])].said


@pytest.mark.parametrize(
    ("table", "lessons"),
    [(None, 4), (tomllib.loads(OWN_FILE.read_text("utf-8")), 5), (LONG, 5)],
)
def test_the_course_teaches_each_phrase_before_it_asks_for_it(table, lessons):
    signals = signals_from(table, language()) if table else USUAL
    talk = sitting(signals)
    for _ in range(10 * lessons):
        answer, taught = right_answer(signals, talk), str(talk.named("lesson"))
        assert "part" not in talk.named("question")[-1] or answer.replace("'", "\\'") in taught
        assert talk.say(answer)[0]["right"]
    assert [each["finished"] for each in talk.named("passed")] == [False] * (lessons - 1) + [True]


def test_a_wrong_signal_is_explained_and_a_broken_one_is_not_scored():
    talk = sitting(USUAL, Drill.SIGHT)
    card = Card.from_code(*talk.named("question")[-1]["cards"])
    assert (
        talk.say("dig deep can you see exactly which card she keeps thinking")[0]["event"] == "ask"
    )
    hints = [talk.say("hint")[0]["say"] for _ in USUAL.parts]
    assert all(each.said in hint for each, hint in zip(USUAL.signal(card), hints, strict=True))
    first, rest = USUAL.question(other := card.advanced(1)).split(",")
    assert talk.say(first) == []
    verdict = talk.say(rest)[0]
    assert (verdict["right"], verdict["card"]) == (False, str(card))
    assert language().card(other) in verdict["say"] and USUAL.question(card) in verdict["say"]


@pytest.mark.parametrize("code", codes())
def test_every_language_teaches_its_own_code(code, cli):
    typed = "".join(f"{language(code).hear['words'][word][0]}\n" for word in ("hint", "unknown"))
    options = ("--trick", "second-sight", "--language", code, "--from", "-", "--json")
    events = cli("practice", "course", *options, stdin=typed).events
    lesson = next(event["say"] for event in events if event["event"] == "lesson")
    assert all(each.said in lesson for each in usual_signals(language(code)).parts[0].choices)
    assert {"hint", "verdict"} <= {event["event"] for event in events}


def test_a_missed_phrase_is_due_first_tomorrow_and_only_in_its_own_code(tmp_path):
    now = [1e9]
    history = History(pytest.fail, Subjects(), tmp_path / "history.sqlite", lambda: now[0])
    talk = sitting(USUAL, Drill.SIGHT, history.record())
    talk.session.observers.append(history)
    (missed,) = (each["answer"] for each in talk.say("i don't know") if "answer" in each)
    now[0] += 86_400
    talk = sitting(USUAL, Drill.SIGHT, history.record())
    assert talk.named("standing")[0]["due"] == len(missed)
    assert any(phrase.lower() in right_answer(USUAL, talk).lower() for phrase in missed)
    assert history.record(Subjects(signals="mine.toml")).days_to_review == {}


def test_an_own_code_is_practised_aloud_and_charted_after_its_file_has_gone(cli, tmp_path):
    (file := tmp_path / "Mine.toml").write_bytes(OWN_FILE.read_bytes())
    options = ("practice", "course", "--signals", file, "--seed", 1, "--count", 1, "--json")
    asked = cli(*options, "--from", "-", stdin="stop").events
    card = Card.from_code(*next(event["cards"] for event in asked if "cards" in event))
    phrase = "quiet please" if card.suit.red else "one moment"
    sound.write(tmp_path / "answer.wav", sound.hush(0.5), sound.spoken(phrase), sound.hush(1.5))
    assert cli(*options, "--from", "answer.wav").events[-1]["right"] == 1
    file.unlink()
    (course,) = cli("stats", "--json").events[0]["courses"]
    assert (course["subject"], len(course["lessons"]), course["lessons"][0]["right"]) == (
        "mine.toml",
        5,
        1,
    )
    assert "by itself" in cli("practice", "read", "--signals", OWN_FILE, status=2).stderr

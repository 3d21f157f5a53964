import json
import random
import resource
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

from fifthcard.display.charts import Charts
from fifthcard.errors import BadInput
from fifthcard.files import history
from fifthcard.files.history import History, Subjects
from fifthcard_engine import Convention, hidden_card
from fifthcard_engine.coach.progress import StudyItem
from fifthcard_engine.skills import Skill
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.language import language
from tests.support.pupil import Sitting, right_answer
from tests.support.talk import cards

# Written by release 0.1.0, with what its `stats --json` printed beside it.
FIRST_RELEASE = Path(__file__).parents[1] / "data/history-1.sqlite"
DAY = 86_400
TYPED = ("practice", "--no-microphone", "--silent")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "data/fifthcard").mkdir(parents=True)
    return tmp_path / "data/fifthcard/history.sqlite"


def answer(coach):
    coach.type(str(hidden_card(cards(" ".join(coach.expect("question")["cards"])), Convention())))


def test_two_copies_run_at_once_and_a_kill_loses_nothing_answered(cli, start):
    coaches = [start(*TYPED), start(*TYPED)]
    for _ in range(5):
        for coach in coaches:
            answer(coach)
        for coach in coaches:
            assert coach.expect("verdict")["right"]
    for coach in coaches:
        coach.process.kill()
    assert cli("stats", "--json").events[0]["right"] == 10


def test_a_seed_repeats_the_deal_and_stats_show_the_weak_spots(cli):
    assert "No practice yet" in cli("stats").stdout
    runs = [cli("practice", "--from", "-", "--seed", 4, "--json", stdin="AC\n" * 12) for _ in "12"]
    assert runs[0].events == runs[1].events
    assert runs[0].events[-1]["answered"] == 12
    chart = cli("stats").stdout
    assert "Weak spots\n  " in chart
    assert "of 24 right" in chart


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 9, lambda data: data[:5000]])
def test_a_damaged_history_is_set_aside(cli, file, damage):
    cli(*TYPED, stdin="AC")
    file.write_bytes(damaged := damage(file.read_bytes())[:4096])
    assert "damaged" in cli(*TYPED, stdin="AC").stderr
    assert [each.read_bytes() for each in file.parent.glob("*.damaged-*")] == [damaged]
    assert cli("stats", "--json").events[0]["answered"] == 1


def test_a_text_that_one_bad_byte_spoils_is_damage_too(cli, file):
    file.write_bytes(damaged := FIRST_RELEASE.read_bytes().replace(b"chased", b"cha\xffed", 1))
    assert "damaged" in cli("stats").stderr
    assert [each.read_bytes() for each in file.parent.glob("*.damaged-*")] == [damaged]


def test_no_bad_byte_gives_a_traceback(file, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(file.parents[1]))
    shutil.copy(FIRST_RELEASE, file)
    History(pytest.fail).record()
    sound, chance = file.read_bytes(), random.Random(1)
    for place in chance.sample([n for n, byte in enumerate(sound) if byte], 120):
        file.write_bytes(sound[:place] + chance.randbytes(1) + sound[place + 1 :])
        with suppress(BadInput):
            Charts(language(), None).show()
            (sitting := Sitting("read")).session.observers.append(kept := History(print))
            kept.record()
            sitting.answer()
    assert 10 < len(list(file.parent.glob("*.damaged-*"))) < 120


def test_an_answer_that_a_full_disk_refused_is_saved_at_the_end(cli, start):
    coach = start(*TYPED)
    coach.expect("question")
    resource.prlimit(coach.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    coach.type("AC")
    coach.expect("verdict")
    assert cli("stats", "--json").events[0]["answered"] == 0
    resource.prlimit(coach.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    coach.type("stop")
    coach.process.wait(30)
    assert cli("stats", "--json").events[0]["answered"] == 1


def rows(file, query="SELECT * FROM answers"):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchall()


def holds(new, old):
    """Tell whether every old field is still there, with its value."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("version", [2, 3])
def test_a_file_of_a_later_format_opens_whole(cli, file, version):
    shutil.copy(old := FIRST_RELEASE.with_stem(f"history-{version}"), file)
    tables = ("SELECT * FROM reviews", "SELECT * FROM passes")
    before = [rows(file, query) for query in tables]
    (stats,) = cli("stats", "--json").events
    assert holds(stats, json.loads(old.with_suffix(".stats.json").read_text()))
    assert [rows(file, query) for query in tables] == before and before[0]


def test_a_file_of_the_first_release_migrates_whole(cli, env, file):
    shutil.copy(FIRST_RELEASE, file)
    before = rows(file)
    env["TZ"] = "UTC"
    (stats,) = cli("stats", "--json").events
    assert holds(stats, json.loads(FIRST_RELEASE.with_suffix(".stats.json").read_text()))
    assert [row[:7] for row in rows(file)] == before and len(before) == 27
    assert rows(file, "PRAGMA user_version") == [(history.FORMAT,)]
    subjects = ["chased", "our-way.toml", "standard", "stebbins"]
    assert [course["subject"] for course in stats["courses"]] == subjects

    next_day = History(pytest.fail, path=file, clock=lambda: before[-1][0] + DAY).record()
    assert next_day.due([StudyItem(Skill.READ, "plus-3")])
    assert cli(*TYPED, "--json", stdin="AC").events[1]["answered"] == 9
    assert len(rows(file)) == 28


def test_a_migration_that_is_cut_short_changes_nothing(file, monkeypatch):
    def cut_short(*_):
        raise KeyboardInterrupt

    shutil.copy(FIRST_RELEASE, file)
    monkeypatch.setattr(history, "_schedule", cut_short)
    with pytest.raises(KeyboardInterrupt):
        History(pytest.fail, path=file).record()
    assert file.read_bytes() == FIRST_RELEASE.read_bytes()


def test_two_copies_may_migrate_at_once(start, file):
    shutil.copy(FIRST_RELEASE, file)
    for coach in [start(*TYPED), start(*TYPED)]:
        assert coach.expect("standing")["answered"] == 9


def test_a_newer_format_is_left_alone(cli, file):
    rows(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer fifthcard" in cli(*TYPED, stdin="AC", status=2).stderr
    assert file.read_bytes() == before


def test_a_known_card_waits_longer_each_time_and_a_helped_one_comes_back_sooner(file):
    today = [1.7e9]
    kept = History(pytest.fail, Subjects(stack="aronson"), file, lambda: today[0])

    def days_after(*words):
        sitting = Sitting("stack", stack=STACKS["aronson"])  # It always asks the same card first.
        sitting.session.observers.append(kept)
        for each in words:
            sitting.say(each)
        sitting.answer()
        wait = kept.record().days_to_review[
            StudyItem(Skill.STACK, f"card-{sitting.events[-2]['card']}")
        ]
        today[0] += wait * DAY
        return wait

    first, second, third = days_after(), days_after(), days_after()
    assert 1 < first < second < third
    assert days_after("hint") < second
    assert kept.record(Subjects(stack="mnemonica")).days_to_review == {}


def test_the_course_is_remembered_for_each_convention_and_shown_in_stats(cli, start):
    coach = start(*TYPED, "course", "--count", 13)
    for _ in range(13):
        coach.type(right_answer(coach.expect("question"), Convention()))
    coach.expect("summary")

    def opening(*options):
        return cli(*TYPED, "course", "--json", *options).events[2]["lesson"]

    assert opening() == "clock"
    assert opening("--convention", "chased") == "pair"
    assert opening("--stack", "aronson") == "cards-1-4"
    assert opening("--lesson", "4") == opening("--lesson", "Sort") == "sort"
    assert "1 to 9" in cli(*TYPED, "course", "--lesson", "10", status=2).stderr

    cli("practice", "--from", "-", "--seed", 1, stdin="[7] two of hearts")
    shown = " ".join(cli("stats").stdout.split())
    assert "1 find the pair passed 2 count round the clock open" in shown
    assert "so far 3 of 3" in shown
    assert "read a row 7.0 s; show speed is 5 s" in shown


def test_much_practice_of_one_thing_does_not_hide_another(file):
    shutil.copy(FIRST_RELEASE, file)
    with closing(sqlite3.connect(file)) as database, database:
        many = [(2e9, "kleber", "read", "signal-1", 1, None, None)] * 2 * history.LATEST
        database.executemany("INSERT INTO answers VALUES (?,?,?,?,?,?,?)", many)
    own = History(pytest.fail, Subjects.named("moved/Our-Way.toml", "stebbins"), file).record()
    assert [each.skill for each in own.attempts] == ["read"] * 3 + ["stack"] * 6


def test_a_read_only_file_of_the_first_release_opens_whole_and_unchanged(file, monkeypatch):
    shutil.copy(FIRST_RELEASE, file)
    # No file is read-only to root, so the connection is made so instead.
    read_only = partial(sqlite3.connect, f"{file.as_uri()}?mode=ro", uri=True)
    monkeypatch.setattr(History, "_connect", lambda _: read_only())
    assert len(History(pytest.fail, path=file).entries()) == 27
    assert file.read_bytes() == FIRST_RELEASE.read_bytes()

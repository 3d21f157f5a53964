import sqlite3
from contextlib import closing

import pytest

from fifthcard_engine import Convention, hidden_card
from tests.support.talk import cards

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


def test_the_first_format_opens_and_a_newer_one_is_left_alone(cli, file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript("""
            CREATE TABLE answers (at, convention, drill, topics, correct, seconds, slip);
            INSERT INTO answers VALUES (1.7e9, 'standard', 'read', 'plus-2 ace', 0, 4.5, 'ace');
            PRAGMA user_version = 1;
        """)
        (stats,) = cli("stats", "--json").events
        assert (stats["answered"], stats["median_seconds"], stats["slips"]) == (1, 4.5, {"ace": 1})
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "newer fifthcard" in cli(*TYPED, stdin="AC", status=2).stderr
    assert file.read_bytes() == before

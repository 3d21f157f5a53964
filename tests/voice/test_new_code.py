"""A toy code, whole in this file, is performed, explained, practised, taught and printed."""

import ast
import html
import json
import re
import sys
import tomllib
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import pytest

from fifthcard.cli import main
from fifthcard.files.conventions import code_as_table, code_from, load_code
from fifthcard.screen.lessons import lesson
from fifthcard_engine import DECK
from fifthcard_engine.codes import CODES, Code, Worked
from fifthcard_engine.codes.code import Unit
from fifthcard_engine.codes.figures import Crib, Grid
from fifthcard_engine.codes.rows import require_distinct
from fifthcard_engine.codes.text import InWords, Text
from fifthcard_engine.skills import Skill
from fifthcard_grammars.language import language
from tests.support import pupil
from tests.support.talk import Talk, cards

SMALL_DECK = tuple(card for card in DECK if card.rank <= 7)
WORDS = """
[names.codes]
sevens = "28 cards, from ace to seven"

[say.sevens]
read = "The row is order {place}, so it is the {hidden}."
arrange = "Hide the {hidden}, and show {row}."
order = "Of the 24 orders, this is the {nth}."
count = "Count {place} through the other cards, to the {hidden}."
place = "Without these four, the {hidden} is the {nth} card."
lay = "Lay them in the {nth} order: {row}."
how_to_arrange = "Hide any card. Its place among the other 24 picks the order."
how_to_read = "Number the order, and count that far through the other 24."
"""


@dataclass(frozen=True)
class SevensWorked(Worked):
    table = "say.sevens"
    reading, arranging = ("order", "count"), ("place", "lay")
    shown: tuple
    hidden: object
    place: int

    @property
    def signal(self):
        return str(self.place)

    @property
    def topics(self):
        return ("early" if self.place <= 12 else "late",)

    @property
    def fields(self):
        nth = InWords(self.place, nth=True)
        return {"row": self.shown, "hidden": self.hidden, "place": self.place, "nth": nth}


@dataclass(frozen=True)
class Sevens(Code):
    """Four cards have 24 orders, and a deck of 28 has 24 other cards."""

    deck, example = SMALL_DECK, cards("AC 2D 3H 4S 7S")
    units = (
        Unit(Skill.READ, 30, ("early", "late"), show_seconds=15),
        Unit(Skill.ARRANGE, 30, ("early", "late"), show_seconds=15),
        Unit(Skill.DECK, 30, show_seconds=20),
    )
    crib = Crib(
        arranging=[Text("say.sevens.how_to_arrange")],
        reading=[Text("say.sevens.how_to_read")],
        exercise=Text("say.sevens.how_to_read"),
        below=[Grid([(1, "1234"), (24, "4321")])],
    )

    def working(self, row):
        require_distinct(row, 4)
        index = sorted(permutations(row)).index(tuple(row))
        return SevensWorked(tuple(row), [c for c in self.deck if c not in row][index], index + 1)

    def rows(self, hand, coin=None):
        ways = (way for way in permutations(hand) if self.working(way[:4]).hidden == way[4])
        return [way[:4] for way in ways]


@pytest.fixture(autouse=True)
def added(monkeypatch):
    """Give it its entry in CODES, and its words."""
    monkeypatch.setitem(CODES, "sevens", Sevens())
    monkeypatch.setitem(pupil.ALL_CODES, "sevens", Sevens())
    words = tomllib.loads(WORDS)
    for english in {language(), language("en")}:
        monkeypatch.setitem(english.say, "sevens", words["say"]["sevens"])
        monkeypatch.setitem(english.names["codes"], "sevens", words["names"]["codes"]["sevens"])


@pytest.fixture
def printed(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))

    def run(command):
        monkeypatch.setattr(sys, "argv", ["fifthcard", *command.split(), "--convention", "sevens"])
        with pytest.raises(SystemExit) as ended:
            main()
        assert not ended.value.code
        return capsys.readouterr().out

    return run


def test_it_is_performed_and_logged():
    talk = Talk(convention=load_code("sevens"))
    talk.say("ace of clubs two of diamonds four of spades three of hearts", wait=5)
    assert talk.reveals == ["3C"]
    assert code_from(code_as_table(Sevens()), "a log") == Sevens()


def test_it_is_explained(printed):
    assert json.loads(printed("decode AC 2D 4S 3H --explain --json"))["explanation"] == [
        "Of the 24 orders, this is the second.",
        "Count 2 through the other cards, to the three of clubs.",
    ]
    assert "the three of clubs is the second card" in printed("encode AC 2D 4S 3H 3C --explain")


def test_its_course_is_its_own_from_start_to_finish(monkeypatch):
    monkeypatch.setattr(pupil, "HAND", "AC 2D 3H 4S 7S")
    sitting = pupil.Sitting("course", "sevens")
    for words in ("help", "what is the key", "what is a signal"):
        assert "Number the order, and count" in sitting.say(words)[0]["say"]
    assert sitting.say("hint")[0]["say"].startswith("Of the 24 orders")
    for _ in range(2):
        verdict, *after = sitting.say(language().card(cards(sitting.question["cards"][0])[0]))
        assert "The row is order" in verdict["say"]
    assert after[0]["say"].startswith("Here is a tip. Number the order")
    assert sitting.finish() == ["read", "arrange", "deck"]
    said = " ".join(event.get("say", "") for event in sitting.events)
    assert "Hide any card." in said
    assert not re.search(r"\b(key|suit|clock is|sum|remainder|plus)\b", said)


def test_the_class_view_has_its_lesson():
    first, *others = lesson(language(), "AC 2D 4S 3H", "sevens", CODES)["ways"]
    assert len(others) == 4
    assert first[0]["text"] == "Without these four, the three of clubs is the second card."
    drawn = first[-1]["picture"][0]["spread"]
    assert [each["card"] for each in drawn] == ["AC", "2D", "4S", "3H", "3C"]


def test_it_has_a_crib_and_a_worksheet(printed):
    crib = html.unescape(printed("crib"))
    assert all(text in crib for text in ("Hide any card.", "<td>4321</td>", "Of the 24 orders"))
    worksheet = printed("crib --worksheet 2 --seed 1")
    assert "Number the order" in worksheet
    assert worksheet.count(" hiding ") == 5


def test_nothing_asks_which_code_it_has():
    root = Path(__file__).parents[2]
    kinds = {kind.__name__ for code in CODES.values() for kind in type(code).__mro__}
    kinds |= {type(code.working(code.rows(code.example)[0])).__name__ for code in CODES.values()}
    kinds -= {kind.__name__ for kind in Code.__mro__}
    for path in (p for top in ("engine", "grammars", "voice") for p in (root / top).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("isinstance"), [_, asked]) | ast.MatchClass(asked):
                    assert kinds.isdisjoint(re.findall(r"\w+", ast.unparse(asked))), path

"""Stacks and rounds, as lists and spreadsheets hold them."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fifthcard.errors import BadInput
from fifthcard.files.columns import lexicon
from fifthcard.files.conventions import read_rounds
from fifthcard.files.stack_text import stack_in
from fifthcard.files.stacks import load_stack
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.language import language

ORDER = STACKS["mnemonica"].cards
CODES = [str(card) for card in ORDER]
NUMBERED = [f"{n} {code}" for n, code in enumerate(CODES, 1)]
QUARTERS = [CODES[n : n + 13] for n in range(0, 52, 13)]


def read(lines):
    return stack_in(language(), "\n".join(lines), "mine", "mine.txt").cards


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[1] / "data/stacks").iterdir()), ids=lambda p: p.name
)
def test_stacks_from_spreadsheets_and_notes(path):
    assert load_stack(language(), str(path)).cards == ORDER


COLUMNS = {
    "Position": lambda card: str(ORDER.index(card) + 1),
    "Card": str,
    "Value": lambda card: str(card)[0].replace("T", "10"),
    "Suit": lambda card: language().suit(card.suit, False).title(),
    "Notes": lambda card: {"5H": "4C", "AS": "7", "2D": "as in 2 of clubs"}.get(str(card), ""),
}


@settings(max_examples=60)
@given(
    st.permutations(ORDER),
    st.sampled_from([["Card"], ["Value", "Suit"]]).flatmap(
        lambda names: st.permutations([*names, "Position", "Notes"])
    ),
    st.sampled_from(",;\t|"),
    st.booleans(),
    st.sampled_from([[], ["My 52 cards, as of 2024-03-01", ""]]),
)
def test_any_spreadsheet_across_or_down(cards, headings, delimiter, across, title):
    table = [headings, *([COLUMNS[name](card) for name in headings] for card in cards)]
    rows = zip(*table, strict=True) if across else table
    assert read([*title, *map(delimiter.join, rows)]) == ORDER


@pytest.mark.parametrize(
    "lines",
    [
        [f"{n:.2E},{code}" for n, code in enumerate(CODES, 1)],
        ["1-13 14-26 27-39 40-52", *map(" ".join, zip(*QUARTERS, strict=True))],
        ["1-13,14-26,27-39,40-52,", "", *map(",".join, zip(*QUARTERS, strict=True))],
        [f"{n} - {code[0]} {code[1]}" for n, code in enumerate(CODES, 1)],
        ["Mnemonica, 2004", *CODES],
        ["Mnemonica 1-52, which starts with the 4C", *CODES],
        [f"{line} one of 2 as in the 9D" if "5H" in line else line for line in NUMBERED],
        [f"{n + 1}. {' '.join(cards)}" for n, cards in enumerate(QUARTERS)],
        [f"{13 * n + 1}: {' '.join(cards)}" for n, cards in enumerate(QUARTERS)],
        [f"Cards {13 * n + 1}-{13 * n + 13}\n{' '.join(QUARTERS[n])}" for n in (2, 0, 3, 1)],
        ["1-13,14-26,27-39,40-52", *map(",".join, zip(*QUARTERS, strict=True))],
        [" ".join(reversed(CODES)), "Position " + " ".join(map(str, range(52, 0, -1)))],
        [f"{CODES[n]} is at position {n + 1}" for n in reversed(range(52))],
        [",Pos,Card", *(f"{n},{n + 1},{code}" for n, code in enumerate(CODES))],
        [f"{n} {str(c)[0]} {language().suit(c.suit, False)}" for n, c in enumerate(ORDER, 1)],
        [f"{n} - {language().card(c).replace('nine', '9')}" for n, c in enumerate(ORDER, 1)],
    ],
)
def test_other_layouts(lines):
    assert read(lines) == ORDER


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([*NUMBERED[:9], "100 2S", *NUMBERED[10:]], "line 10: 100 is no place"),
        ([*NUMBERED[:9], "9 2S", *NUMBERED[10:]], "line 10: 9 is given twice"),
        ([",".join(CODES), "#REF!," + ",".join(map(str, range(51, 0, -1)))], "lack 52"),
        ([",".join(CODES), "3,1,2"], "line 2: these numbers lack 4"),
        ([f"{n},{code},{53 - n}" for n, code in enumerate(CODES, 1)], "line 27: 27 is given twice"),
    ],
)
def test_numbers_that_are_not_accounted_for_are_refused_with_their_line(lines, cause):
    with pytest.raises(BadInput, match=cause):
        read(lines)


@given(st.lists(st.sampled_from(["4C", "1", "-", "13", ",", "\n", '"', "Clubs", "Note", " ", "#"])))
def test_anything_else_is_refused_with_no_traceback(pieces):
    with pytest.raises(BadInput):
        read(["".join(pieces)])


@pytest.mark.parametrize(
    "text",
    [
        "Rounds as Ann did them\n\n1. 5S JH 9C 2D JS\n2) AS 2C 3C 4C 2S (not the 3S)",
        "Round 1: 5S JH 9C 2D JS\nRound 2\nas 2c 3c 4c 2s",
        "Card 1,Card 2,Card 3,Card 4,Card 5\n5S,JH,9C,2D,JS\nAS,2C,3C,4C,2S",
        "#;Hidden;1st;2nd;3rd;4th;Note\n1;JS;5S;JH;9C;2D;not QS\n2;2S;AS;2C;3C;4C;",
        "Round,Hidden,Fourth,Third,Second,First\n#N/A,JS,2D,9C,JH,5S\n2,2S,4C,3C,2C,AS",
        "Shown,Hidden\n5S JH 9C 2D,JS\nAS 2C 3C 4C,2S",
        "Friday,5S,JH,9C,2D,JS,went well\n12,AS,2C,3C,4C,2S,",
    ],
)
def test_rounds_with_headings_numbers_and_notes(text, tmp_path):
    (path := tmp_path / "rounds.csv").write_text(text)
    rounds = [
        " ".join(map(str, (*row, last)))
        for row, last in read_rounds(str(path), lexicon(language()))
    ]
    assert rounds == ["5S JH 9C 2D JS", "AS 2C 3C 4C 2S"]

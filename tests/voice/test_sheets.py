"""The printable sheets, printed by a real browser."""

import io
import os
import pty
import re
import subprocess

import pytest
from pypdf import PdfReader

from fifthcard.display.sheets import worksheet
from fifthcard_engine import PRESETS, Card, hidden_card
from fifthcard_engine.codes import CODES
from fifthcard_engine.codes.kleber import Kleber
from fifthcard_grammars.language import language
from tests.support.product import COMMAND

SIGNS = str.maketrans("♣♦♥♠", "CDHS")


def printed(browser, text, paper="A4"):
    with browser.new_context() as context:
        page = context.new_page()
        page.set_content(text)
        return [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_crib_is_one_page_in_the_chosen_convention(cli, browser, tmp_path, paper):
    (tmp_path / "<b>.toml").write_text('key = "sum"\nsuits = "SHCD"')
    cli("crib", "sheet.html", "--convention", "<b>.toml")
    (page,) = printed(browser, (tmp_path / "sheet.html").read_text(), paper)
    for words in ("trick: <b>", "spades < hearts < clubs < diamonds", "modulo 4"):
        assert words in " ".join(page.split())


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--convention kleber", "8 9 Order 1234 1243 1324 1342 1423 1432 2134 2143 2314 2341 An"),
        ("--convention coin", "tails 2314 2413 3214 3412 4213 4312 2341 2431 3241 3421 An"),
        ("--deck 124", "4231 4312 4321 An"),
    ],
)
def test_klebers_crib_is_one_page_with_every_order_that_the_deck_needs(
    cli, browser, options, words
):
    (page,) = printed(browser, cli("crib", *options.split()).stdout, "Letter")
    assert words in " ".join(page.split())


def test_the_key_of_a_worksheet_of_numbers_is_right(cli):
    sheet = cli("crib", "--deck", 124, "--worksheet", 4).stdout
    numbers = [int(each) for each in re.findall(r'"card">(\d+)', sheet)]
    rows, key = [numbers[:4], numbers[4:8], numbers[20:24]], [*numbers[18:20], numbers[24]]
    assert [Kleber().on_numbers[124].working(row).hidden for row in rows] == key
    assert sorted(numbers[8:13]) == sorted(numbers[20:25])


def test_a_worksheet_repeats_by_its_seed_and_its_key_is_right(cli, browser):
    sheets = [
        cli("crib", "--worksheet", 10, "--seed", seed, "--convention", "puzzles").stdout
        for seed in (3, 3, 4)
    ]
    assert sheets[0] == sheets[1] != sheets[2]
    pages = printed(browser, sheets[0])
    for words in ("Name", "write down the hidden card", "write the other four"):
        assert words in " ".join(pages[0].split())
    assert "Answer key: puzzles, seed 3" in pages[1]
    exercises, key = (
        [Card.from_code(c.replace("10", "T")) for c in re.findall(r"(?:10|[2-9AJQK])[CDHS]", page)]
        for page in (each.translate(SIGNS) for each in pages)
    )
    rows = [exercises[n : n + 4] for n in range(0, 20, 4)]
    assert [hidden_card(row, PRESETS["puzzles"]) for row in rows] == key[:5]
    ways = [key[n : n + 5] for n in range(5, len(key), 5)]
    assert all(hidden_card(way[:4], PRESETS["puzzles"]) == way[4] for way in ways)
    assert set(map(frozenset, ways)) == {frozenset(exercises[n : n + 5]) for n in range(20, 45, 5)}


@pytest.mark.parametrize("convention", ["four-of-five", "coin"])
def test_a_worksheet_of_twelve_is_one_letter_page_and_its_key_another(browser, convention):
    _, key = printed(
        browser, worksheet(language(), CODES[convention], convention, 12, 9999), "Letter"
    )
    assert key.startswith("Answer key")


def test_no_sheet_is_lost_to_another(env, tmp_path):
    def write(*options):
        ours, theirs = pty.openpty()  # Piped, the sheet would be printed and not saved.
        subprocess.run([*COMMAND, "crib", *options], env=env, cwd=tmp_path, stdout=theirs)
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as terminal:
            return terminal.read(1000).decode()

    write()
    write("--worksheet", "12", "--seed", "1")
    assert "kept" not in write() + write("--worksheet", "12", "--seed", "2")
    assert "kept as worksheet-1.1.html" in write("--worksheet", "6", "--seed", "1")
    boxes = {each.name: each.read_text().count('"answer"') for each in tmp_path.glob("*.html")}
    assert boxes == {
        "crib.html": 0,
        "worksheet-1.1.html": 12,
        "worksheet-1.html": 6,
        "worksheet-2.html": 12,
    }


def test_a_sheet_replaces_only_another_sheet(cli, tmp_path):
    for _ in range(2):
        cli("crib", "sheet.html")
    (tmp_path / "sheet.html").write_text("My act")
    assert "not one of these sheets" in cli("crib", "sheet.html", status=2).stderr
    assert (tmp_path / "sheet.html").read_text() == "My act"

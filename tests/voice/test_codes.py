"""Kleber's code, the coin and every stack, through the commands."""

import json

import pytest

from fifthcard.errors import BadInput
from fifthcard.files.stacks import load_stack
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.language import language
from tests.support import sound

ARONSON = STACKS["aronson"].cards
CODES = [str(card) for card in ARONSON]
NAMES = [language().card(card) for card in ARONSON]
SIGNS = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_decode_and_encode(cli):
    (reveal,) = objects(cli("decode", "4H 6S 6D 2C", "--convention", "coin", "--json"))
    assert (reveal["card"], reveal["coin"]) == ("BJ", "tails")
    assert objects(cli("encode", "black joker 2C 4H 6S 6D", "--coin", "tails", "--json")) == [
        {"shown": ["4H", "6S", "6D", "2C"], "card": "BJ", "coin": "tails"}
    ]
    assert objects(cli("encode", "3, 17, 61, 98, 120", "--deck", 124, "--json")) == [
        {"shown": ["98", "61", "17", "3"], "card": "120"}
    ]


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("decode BJ 2C 3C 4C", 2, "not one of the 52"),
        ("decode joker 2C 3C 4C --convention kleber", 2, "BJ or RJ"),
        ("decode 3S QH AD 7C --convention kleber", 1, "past the end"),
        ("decode 1 2 3 125 --deck 124", 2, "'125' is not a card"),
        ("decode 1 2 3 3 --deck 124", 2, "3 appears twice"),
        ("decode 4 3 2 1 --deck 100", 1, "Impossible row"),
        ("decode 1 2 3 4 --deck 124 --convention coin", 2, "--convention kleber"),
        ("encode 2C 3C 4C 5C 6C --coin heads --convention kleber", 2, "signals no coin"),
        ("stack cut KC 53", 2, "no card number 53"),
        ("stack at 1 --stack mnemonika", 2, "mnemonica"),
    ],
)
def test_what_is_refused(cli, command, status, cause):
    assert cause in cli(*command.split(), status=status).stderr


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CODES),
        "\ufeff" + ", ".join(CODES).lower(),
        "".join(CODES),
        "# Mine\r\n\r\n" + "\r\n".join(NAMES).title(),
        "\n".join(code.translate(SIGNS) for code in CODES),
        "\n".join(f"{n}. {name}" for n, name in enumerate(NAMES, 1)),
        " ".join(f"{n}) {code}" for n, code in enumerate(CODES, 1)),
        "Position,Card\n" + "\n".join(f'{n},"{code}"' for n, code in enumerate(CODES, 1)),
        "\n".join(f"{code}\t{n}" for n, code in enumerate(CODES, 1)),
        "\n".join(f"#{n} {code}" for n, code in enumerate(CODES, 1)),
        "\n".join(f"- {code[0].translate(SIGNS)} {code[1]}" for code in CODES),
        "\n".join(f"{n} {name.replace('two', '2')}" for n, name in enumerate(NAMES, 1)),
        "\n".join(f"{n + 1:2}  {CODES[n]}  {NAMES[n]}" for n in range(52)),
        "\n".join(f"{n}.0;\x1b[32m{code}\x1b[0m" for n, code in enumerate(CODES, 1)),
        # Two columns, as a book prints them.
        "\n".join(f"{n + 1} {CODES[n]}   {n + 27} {CODES[n + 26]}" for n in range(26)),
        "\n".join(f"{n} {code}" for code, n in sorted(zip(CODES, range(1, 53), strict=True))),
    ],
)
def test_a_stack_file_as_people_write_it(text, tmp_path):
    (path := tmp_path / "mine.txt").write_text(text, "utf-8", newline="")
    assert load_stack(language(), str(path)).cards == ARONSON


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([" ".join(["JS", *CODES])], "more than once: JS"),
        (CODES[1:], "missing: JS"),
        (["KC", *CODES[1:]], "more than once: KC; missing: JS"),
        ([*CODES[:4], "9X", *CODES[5:]], "missing: 9S. In line 5, '9X' is not a card"),
        ([*CODES, "BJ"], "not one of the 52: BJ"),
        (["Shopping", "eggs"], "no cards"),
        ([f"{max(n, 2)} {code}" for n, code in enumerate(CODES, 1)], "numbers must run"),
        ([f"{n} {code}" for n, code in enumerate(CODES, 1) if n != 2], "missing: KC"),
    ],
)
def test_a_faulty_stack_file_is_refused_by_name(lines, cause, tmp_path):
    (path := tmp_path / "mine.txt").write_text("\n".join(lines))
    with pytest.raises(BadInput, match=cause):
        load_stack(language(), str(path))


def test_a_saved_stack_serves_every_command(cli, tmp_path):
    (folder := tmp_path / "config/fifthcard").mkdir(parents=True)
    (folder / "mine.txt").write_text(" ".join(reversed(CODES)))
    (folder / "settings.toml").write_text('stack = "mine.txt"')
    assert [each["card"] for each in objects(cli("stack", "list", "--json"))] == CODES[::-1]
    assert objects(cli("stack", "cut", "nine of diamonds", 2, "--json")) == [
        {"card": "9D", "position": 2, "bottom": "KC"}
    ]
    assert (
        objects(cli("perform", "stack", "--from", "-", "--json", stdin="two"))[-1]["card"] == "2C"
    )


def test_an_act_replays_from_its_log_with_no_other_file(cli, tmp_path):
    (tmp_path / "mine.txt").write_text(" ".join(CODES))
    (tmp_path / "act.toml").write_text(
        '[[trick]]\nname = "cheney"\nconvention = "coin"\n'
        '[[trick]]\nname = "stack"\nstack = "mine.txt"\n'
        '[[trick]]\nname = "stebbins"\nstep = 4\n'
    )
    typed = "4H 6S 6D 2C\nnext trick\n2\nJS at 3\nnext trick\n7\nJD\n1\n"
    options = ("--no-microphone", "--silent", "--json", "--log", "show.log")
    live = objects(cli("perform", "act.toml", *options, stdin=typed))
    for name in ("mine.txt", "act.toml"):
        (tmp_path / name).unlink()
    for events in (live, objects(cli("replay", "show.log", "--json"))):
        told = [e for e in events if e["event"] in ("reveal", "cut")]
        assert [(e["card"], e.get("coin") or e.get("bottom")) for e in told] == [
            ("BJ", "tails"),
            ("KC", None),
            ("JS", "QC"),
            ("2C", None),
        ]


@pytest.mark.parametrize("recogniser", ["vosk", "both"])
def test_jokers_and_a_card_at_a_number_by_voice(cli, tmp_path, model_paths, recogniser):
    def heard(words, *command):
        path = sound.write(tmp_path / "s.wav", sound.hush(0.5), sound.spoken(words), sound.hush(1))
        hearing = ("--model", model_paths[recogniser], "--recogniser", recogniser)
        return objects(cli(*command, path, *hearing, "--json"))[-1]

    row = "two of clubs, three of clubs, black joker, red joker"
    assert heard(row, "replay", "--convention", "kleber")["card"] == "5C"
    cut = heard(
        "king of clubs at twenty-seven", "perform", "stack", "--stack", "mnemonica", "--from"
    )
    assert (cut["event"], cut["bottom"], cut["private"]) == ("cut", "AC", True)

"""TOML as people write it by hand, and acts that come from someone else."""

import contextlib
import resource
import tomllib
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from fifthcard.errors import BadInput, Mistakes
from fifthcard.files.new_act import write_new_act
from fifthcard.files.text import read_toml
from fifthcard.files.toml_slips import placed, straightened
from fifthcard.setup import setlist
from fifthcard.setup.settings import Settings
from fifthcard_engine.stacks import STACKS
from fifthcard_grammars.language import language

ACTS = Path(__file__).parents[1] / "data/acts"


def load(path):
    act, _ = setlist.from_file(path, Settings(), {}, mistakes := Mistakes())
    mistakes.refuse()
    return act


@pytest.fixture
def read(tmp_path):
    def read(text):
        (path := tmp_path / "ours.toml").write_text(text, "utf-8")
        return read_toml(path)

    return read


def test_curly_quotes_are_straightened_around_a_string_and_kept_inside_one():
    wordings = load(ACTS / "curly-quotes.toml").tricks[0].wordings
    assert (wordings.name, wordings.lines["reveal"]) == ("Bob", ("The spirits say “{card}”.",))


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("“I can\u2019t say “yes”, Ann.”  # it\u2019s", "I can\u2019t say “yes”, Ann."),
        ("\u2018I can say\u2019", "I can say"),
        ('"half”', "half"),
        ("[“a, b”, “c”,\n „d“]", ["a, b", "c", "d"]),
        (r"'D:\tricks\new.toml'", r"D:\tricks\new.toml"),
        (r'"D:\\tricks\\caf\u00e9.toml"', r"D:\tricks\café.toml"),
        (r'"One.\nTwo \"three\"."', 'One.\nTwo "three".'),
    ],
)
def test_strings_as_they_are_meant(read, written, value):
    assert read(f"say = {written}\n") == {"say": value}


@given(st.lists(st.text("a \n#=,[]\\\"'“”\u2019", max_size=8), max_size=3), st.booleans())
def test_valid_toml_is_never_changed(values, multiline):
    strings = [tomlkit.string(each, multiline=multiline) for each in values]
    text = tomlkit.dumps({"say": strings, **dict(zip("abc", strings, strict=False))})
    assert straightened(text) == text


@given(st.lists(st.sampled_from(["a = ", "[", "]", '"', '"""', "1", ",", "\n", "\\", "#", " "])))
def test_any_mistake_is_given_one_of_the_lines(pieces):
    try:
        tomllib.loads(text := "".join(pieces))
    except tomllib.TOMLDecodeError as error:
        assert 1 <= placed(error, text)[0] <= text.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('a = “Bob”\nb = "say “hi”"\nc = oops', "line 3: Invalid value"),
        ('a = 1\nb = ["x",\n  "y"\n\n[[trick]]\nname = "z"', "line 2: the bracket"),
        ('a = 1\nb = ["x", "y"\nc = 2', "line 2: the bracket"),
        ('a = """x\nb = 1\nc = 2\n', "line 1: the bracket or the quotes"),
        ('a = """x\nb = 1\nc = """y"""\n', "line 1: the bracket or the quotes"),
        ('b = [\n  "x"\n  # or\n  "y",\n]', "line 2: a comma"),
        ('b = [\n  "x",\n  oops,\n]', "line 3: Invalid value"),
        ('a = [1]\nb = "x\nc = 2', "line 2: the closing quotation mark"),
        ("a = 1\nb = 'x\nc = 2\nd = 3", "line 2: the closing quotation mark"),
        ("a = 1\nb = 'x\nc = 'y'", "line 2: the closing quotation mark"),
        ("a = 1\n" + r'b = "D:\tricks\new.toml"', "line 2: .*single quotes"),
        ("a = 1\n" + r'b = "C:\tricks\"' + "\nc = 1", "line 2: .*single quotes"),
        (r'voice = "clips\tom"', "line 1: .*single quotes"),
        (r'reveal = "[sound fx\boom.wav] Yes."', "line 1: .*single quotes"),
        ((ACTS / "backslashes.toml").read_text(), "line 3: .*single quotes"),
    ],
)
def test_a_mistake_is_blamed_on_its_own_line(read, text, cause):
    with pytest.raises(BadInput, match=cause):
        read(text)


@pytest.fixture
def borrowed(tmp_path, monkeypatch):
    """Load an act whose folder has links to the performer's private files."""
    (folder := tmp_path / "theirs").mkdir()
    (folder / "clips").mkdir()
    (tmp_path / "private.txt").write_text("4C\nhunter2 = 1")
    (tmp_path / "private.toml").write_text("hunter2 = 1")
    for link in ("link.txt", "link.wav", "clips/ready.wav"):
        (folder / link).symlink_to(tmp_path / "private.txt")
    (folder / "up").symlink_to(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def borrowed(top, trick="stack"):
        (folder / "act.toml").write_text(f'{top}\n[[trick]]\nname = "{trick}"')
        return load(folder / "act.toml")

    return borrowed


@pytest.mark.parametrize(
    "top",
    [
        'stack = "../private.txt"',
        'stack = "link.txt"',
        'stack = "~/private.txt"',
        'stack = "private.txt"',
        'convention = "up/private.toml"',
        'lines.reveal = "[sound link.wav]"',
        'lines.reveal = "[sound up/private.txt]"',
        'voice = "up"',
        'voice = ".."',
        'voice = "clips"',
    ],
)
def test_an_act_neither_plays_nor_quotes_a_file_outside_its_folder(borrowed, top):
    with pytest.raises(BadInput, match="outside the act's folder") as refusal:
        borrowed(top)
    assert "hunter2" not in str(refusal.value)


def test_an_act_may_use_a_stack_that_lies_elsewhere(borrowed, tmp_path):
    (tmp_path / "mine.txt").write_text(" ".join(map(str, STACKS["aronson"].cards)))
    assert borrowed('stack = "../mine.txt"').tricks[0].stack.cards == STACKS["aronson"].cards


@contextlib.contextmanager
def full_disk():
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_new_act_that_failed_does_not_block_the_next_try(tmp_path):
    with pytest.raises(BadInput, match="Cannot write"), full_disk():
        write_new_act(language(), tmp_path / "mine.toml")
    write_new_act(language(), tmp_path / "mine.toml")
    assert load(tmp_path / "mine.toml").tricks

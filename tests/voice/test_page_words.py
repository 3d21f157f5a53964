"""The pages take every word from the language."""

import re
from importlib.resources import files

from fifthcard.screen.pages import Pages
from fifthcard_grammars.language import language

STATIC = {
    each.name: each.read_text("utf-8") for each in (files("fifthcard.screen") / "static").iterdir()
}


def texts(suffix):
    return "\n".join(text for name, text in STATIC.items() if name.endswith(suffix))


def test_no_page_has_words_of_its_own():
    shown = re.findall(r'>([^<]+)<|(?:aria-label|title|placeholder)="([^"]+)"', texts(".html"))
    assert len(shown) > 50
    assert not [text for pair in shown for text in pair if re.search(r"(?<![$\w])[A-Za-z]", text)]
    code = re.sub(r"(?m)(^|\s)// .*", "", texts(".js"))
    assert not re.findall(r'["`][A-Z][a-z]+[ .][^"`]*["`]', code)


def test_every_word_that_a_script_asks_for_is_sent():
    sent = Pages(language()).asset("words.js").text
    asked = set(re.findall(r"words\.(\w+)", texts(".js"))) - {"js"}
    assert len(asked & set(language().tables["pages"])) > 20
    assert [name for name in asked if f'"{name}":' not in sent] == []

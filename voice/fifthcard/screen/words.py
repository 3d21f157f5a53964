"""The lines of the language that the screen shows."""

from fifthcard_grammars.language import Language


def word(language: Language, name: str, /, **values: object) -> str:
    return language.fill(language.tables["pages"][name], **values)

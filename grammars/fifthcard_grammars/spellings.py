"""The phrases that steer a recogniser with an open vocabulary, and how hard each one pulls.

A bonus is added to the log score of a text that holds the phrase. It stands for how much likelier
the phrase is in front of fifthcard than in the speech that the recogniser learnt from.
"""

from functools import cache

from fifthcard_engine.cards import JOKERS

from .language import Language
from .lexicon import LONGEST_NUMBER, Lexicon
from .notation import spelling
from .phrases import expected

CARD_BONUS = 12.0
PHRASE_BONUS = 3.0
SIGN_BONUS = 6.0  # For each word of a signal's phrase, up to a card's. More garbles other words.
OWN_BONUS = 2.5  # For each word of a cue or hold phrase.


def bonuses(lexicon: Lexicon) -> dict[str, float]:
    found = dict.fromkeys(expected(lexicon), PHRASE_BONUS)
    found |= {lexicon.spelt(phrase): OWN_BONUS * len(phrase) for phrase in lexicon.own}
    found |= {
        lexicon.spelt(each): min(CARD_BONUS, SIGN_BONUS * len(each)) for each in lexicon.signs
    }
    if lexicon.has_cards:
        names = (*lexicon.naming.given(), *lexicon.naming.changed_by_forms())
        found |= dict.fromkeys(names, CARD_BONUS)
    if lexicon.has_jokers:
        found |= {spelling(lexicon.language.card(joker)): CARD_BONUS for joker in JOKERS}
    return found


def number_words(language: Language) -> set[str]:
    """Return the words that a recogniser might write in digits."""
    return {language.number(n, nth) for n in range(LONGEST_NUMBER + 1) for nth in (False, True)}


def with_digits(phrases: dict[str, float], language: Language) -> dict[str, float]:
    """Add each phrase as it is with its numbers in digits: "10 of clubs"."""
    digits = {language.number(n): str(n) for n in range(LONGEST_NUMBER + 1)}
    written = (" ".join(digits.get(word, word) for word in text.split()) for text in phrases)
    return dict(zip(written, phrases.values(), strict=True)) | phrases


def spelt_out(text: str, language: Language) -> str:
    """Put a text's numbers into words, as a recogniser's readings have them."""
    return " ".join(_in_words(language).get(word, word) for word in text.split())


@cache
def _in_words(language: Language) -> dict[str, str]:
    numbers = range(LONGEST_NUMBER + 1)
    found = {spelling(language.nth_in_digits(n)): language.number(n, nth=True) for n in numbers}
    found |= {str(n): language.number(n) for n in numbers}
    return {digits: spelling(name) for digits, name in found.items()}

"""How a tool cut a transcript, or a person laid it out, never changes what was said."""

import io
import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fifthcard.errors import BadInput
from fifthcard.files.transcripts import read_transcript
from fifthcard_engine.inputs import Silence
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language

INTERPRETER = Interpreter(language())
ROW = "Five of spades, queen of hearts, sorry, jack of hearts, nine of clubs, 10 of diamonds."


def items(text):
    return list(read_transcript(io.StringIO(text), "text", INTERPRETER))


def said(text):
    return [each.text for each in items(text) if isinstance(each, Heard)]


def timed(text):
    pairs = pairwise(items(text))
    return [(a.t, b.t, b.text) for a, b in pairs if isinstance(a, Silence) and isinstance(b, Heard)]


def segments(cues):
    return json.dumps({"segments": [{"start": a, "end": b, "text": t} for a, b, t in cues]})


def vtt(cues):
    return "WEBVTT\n\n" + "".join(f"00:{a:06.3f} --> 00:{b:06.3f}\n{t}\n\n" for a, b, t in cues)


def cut(text, places):
    return [(a / 20, b / 20, text[a:b]) for a, b in pairwise(sorted({0, *places, len(text)}))]


@given(st.sets(st.integers(1, len(ROW) - 1).filter(lambda n: ROW[n - 1] == " ")))
def test_a_sentence_cut_between_any_words_is_one_utterance(places):
    for form in (segments, vtt):
        assert timed(form(cut(ROW, places))) == [(0, len(ROW) / 20, ROW)]


@settings(max_examples=60)
@given(st.sets(st.integers(2, len(ROW)).filter(lambda n: ROW[n - 2] != " ")))
def test_whisper_may_cut_anywhere_inside_a_word(places):
    assert said(segments(cut(" " + ROW, places))) == [ROW]


@pytest.mark.parametrize("pieces", ["sp ades", "d iam onds", "heart s", "Que en", "1 0", "sor ry"])
def test_subtitles_that_lost_their_spaces_are_mended_too(pieces):
    cues = [(n / 10, (n + 1) / 10, t) for n, t in enumerate(["the", *pieces.split(), "then"])]
    assert said(vtt(cues)) == [f"the {pieces.replace(' ', '')} then"]


def test_real_pauses_part_utterances_at_their_true_times():
    words = [(1, 1.2, "five"), (1.7, 1.8, "of"), (1.8, 2.2, "spades"), (2.6, 3, "jack")]
    words += [(3, 3.1, "of"), (3.1, 3.5, "hearts"), (4, 4.4, "sorry"), (9, 9.5, "nine")]
    words += [(11, 11.5, "of")]
    assert timed(vtt(words)) == [
        (1, 2.2, "five of spades"),
        (2.6, 4.4, "jack of hearts sorry"),
        (9, 9.5, "nine"),
        (11, 11.5, "of"),
    ]


def test_another_speaker_begins_another_utterance():
    cues = [(0, 1, "<v Ann>Well, the five"), (1, 2, "<v Bob>hearts, I bet")]
    assert said(vtt(cues)) == ["Well, the five", "hearts, I bet"]


def test_timed_words_keep_their_punctuation_and_yield_to_a_corrected_text():
    words = [{"word": "Yes", "start": 0, "end": 1}, {"word": "the", "start": 9, "end": 9.2}]
    words += [{"word": "5"}, {"word": "hearts", "start": 9.4, "end": 10}]
    text = "Yes! The 5, hearts."
    assert timed(json.dumps({"text": text, "words": words})) == [
        (0, 1, "Yes!"),
        (9, 10, "The 5, hearts."),
    ]
    assert said(json.dumps({"text": "The 5 of clubs.", "words": words})) == ["The 5 of clubs."]
    assert said(json.dumps({"text": "", "words": words[:2]})) == ["Yes", "the"]


def test_a_time_with_an_exponent():
    assert timed("start,end,text\n2e+05,202000,5S") == [(200, 202, "5S")]


def ttml(body, root='xmlns="http://www.w3.org/ns/ttml"'):
    parameters = 'xmlns:ttp="http://www.w3.org/ns/ttml#parameter"'
    return f'<?xml version="1.0"?>\n<tt {root} {parameters}><body>{body}</body></tt>'


@pytest.mark.parametrize(
    "text",
    [
        ttml('<div><p begin="00:00:01:15" end="00:00:04:00">5S<br/>JH</p></div>'),
        ttml('<p begin="00:00:01:12" end="96f">5S JH</p>', 'ttp:frameRate="24"'),
        ttml('<p begin="15000000t" end="40000000t">5S JH</p>', 'ttp:tickRate="10000000"'),
        ttml('<div begin="1s"><p begin="500ms" dur="2.5s">5S <span>JH</span></p></div>'),
        ttml('<p begin="1.5" end="4">5S JH</p>', 'xmlns="http://www.w3.org/2006/10/ttaf1"'),
        ttml('<div timeContainer="seq"><p dur="1.5s"/><p dur="2.5s">5S JH</p></div>'),
        ttml('<p><span begin="1.5s" end="4s">5S JH</span></p>'),
    ],
)
def test_ttml_in_every_way_of_telling_time(text):
    assert timed(text) == [(1.5, 4, "5S JH")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ttml('<p begin="soon">5S</p>'), "'soon' is not a time"),
        (ttml("<p>5S & JH</p>"), "line 2: cut off or not valid XML"),
        (ttml(""), "no subtitles"),
        ('<?xml version="1.0"?><svg/>', "<svg>, not <tt>"),
    ],
)
def test_bad_ttml_is_refused_with_its_true_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        items(text)


@pytest.mark.parametrize(
    "text",
    [
        "Round 2\n1. 5S\n2. JH\n3. 9C\n4. 2D",
        "**Hand three:**\n(1) 5S\n(2) JH\n3) 9C\n4 - 2D",
        "1. 5S 2. JH 3. 9C 4. 2D",
        "1 5S\n2 JH\n3 9C\n4 2D",
        "Round 2,5S,JH,9C,2D",
        "Round 2 5S JH 9C 2D",
        "7,5S,JH,9C,2D",
        'Card 4,Notes,Card 3,Card 2,Card 1\n2D,"slow,\nthen the 2C",9C,JH,5S',
        "Round;First;Second;Third;Fourth;Hidden;Notes\n2;5S;JH;9C;2D;JS;nearly said the 2C",
        'Date,Cards,Comment\n\n2024-03-02,"5S, JH, 9C, 2D",two of clubs next',
        "No\tValue\tSuit\n1\t5\tSpades\n2\tJ\tHearts\n3\t9\tClubs\n4\t2\tDiamonds",
    ],
)
def test_headings_list_numbers_and_notes_are_not_said(text):
    assert " ".join(said(text)).replace(",", " ").split() == ["5S", "JH", "9C", "2D"]


@pytest.mark.parametrize(
    "line",
    [
        "2 of hearts",
        "2 hearts",
        "27",
        "Number 12",
        "Deal 12",
        "hand two of clubs",
        "2 5 of them",
        "first, a card, any card",
    ],
)
def test_numbers_that_are_speech_stay(line):
    assert said(f"1. 5S\n{line}") == ["5S", line]

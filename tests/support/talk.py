"""Talking to a dialogue through the real parser, and reading its events as JSON."""

import io

from fifthcard.display.jsonlines import as_json
from fifthcard.files.transcripts import read_transcript
from fifthcard.session.loop import Session
from fifthcard.show.observer import Observer
from fifthcard.show.rules import Rules
from fifthcard_engine import Convention
from fifthcard_engine.cards import card_or_joker
from fifthcard_engine.inputs import Deaf, Silence
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.language import language
from fifthcard_grammars.replies import Replies

SPEECH = 3.0


def cards(codes):
    return tuple(card_or_joker(code) for code in codes.split())


class Talk(Observer):
    def __init__(self, dialogue=None, earpiece=False, aloud=False, **rules):
        """If it speaks `aloud`, it is deaf for a while after each line, as on stage."""
        rules = Rules(rules.pop("convention", Convention()), earpiece=earpiece, **rules)
        replies = Replies(language(), rules.convention, earpiece=earpiece)
        interpreter = Interpreter(language(), rules.cue, rules.hold)
        self.session = Session(dialogue or rules.show(), interpreter, replies, [self])
        self.events, self.t, self.aloud = [], 0.0, aloud
        self.session.start()

    def told(self, event, lines):
        self.events.append(as_json(event, lines))

    def take(self, *items):
        before = len(self.events)
        self.session.run(items)
        if self.aloud and any("say" in event for event in self.events[before:]):
            self.t += SPEECH
            self.session.take(Deaf(self.t))
        return self.events[before:]

    def read(self, text):
        self.session.run(read_transcript(io.StringIO(text), "text", self.session.interpreter))
        return self

    def type(self, text):
        return self.take(Heard.typed(text, self.t))

    def say(self, heard, wait=1.0):
        """Say words, or a dictionary of alternatives with their weights, then pause."""
        alternatives = tuple(heard.items()) if isinstance(heard, dict) else ((heard, 1.0),)
        self.t += 1
        return self.take(Heard(alternatives, self.t, Origin.VOICE)) + self.wait(wait)

    def wait(self, seconds):
        events = []
        for step in [0.1] * round(seconds * 10) if self.aloud else [seconds]:
            self.t += step
            events += self.take(Silence(self.t))
        return events

    def named(self, name):
        return [event for event in self.events if event["event"] == name]

    @property
    def reveals(self):
        return [event["card"] for event in self.named("reveal")]

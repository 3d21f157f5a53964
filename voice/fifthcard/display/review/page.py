"""A review as one web page, with its sound inside it. Every function here returns HTML."""

import base64
from collections.abc import Iterator, Mapping
from html import escape

from fifthcard_engine.cards import Card, Slot

from ..sheets import markup
from ..terminal import printable
from .account import Account, Evening, Moment, Note, Recording, Words, clock, other_hearings

LEAD, TAIL = 1.0, 0.5  # Seconds played before and after a moment.
STYLE = """<meta name="viewport" content="width=device-width, initial-scale=1"><style>
body { font: 16px/1.45 system-ui, sans-serif; max-width: 50em; padding: 1em }
p, h1 { overflow-wrap: anywhere }
th { text-align: left; font-weight: normal } td, th { border: 0; padding: .1em 1.5em .1em 0 }
h3 { margin: 0 0 .4em } p { margin: 0 } ul { margin: 0 }
section { border-left: 4px solid #4a8; padding: .3em .8em; margin: 1.2em 0 }
section.marred { border-color: #d80 } section.talk { border-color: #bbb }
.moment { display: grid; grid-template-columns: 5.5em 1fr; padding: .25em 0; break-inside: avoid }
.moment > :first-child { place-self: start; font: inherit; font-variant-numeric: tabular-nums }
.moment:has(.playing) { background: #eef4ff } button { cursor: pointer }
.words { font-weight: 600 } .note { margin-left: 1em } .rivals { margin: .2em 0 .2em 2em }
.rivals td { padding-right: .8em } .rivals td:first-child { text-align: right }
.rivals .card { font-size: .85em }
.other, .ignored { color: #666 } .said { color: #057 } .reveal { font-weight: 600 }
.unsure, .wait, .ask, .read_back, .near_miss { color: #950 } .fault, .miss { color: #b00 }
.players { position: sticky; top: 0; background: #fff; padding: .3em 0 }
audio { width: 100%; height: 2.2em } @media print { .players { display: none } }
</style>"""
SCRIPT = """<script>
let stop = () => {};
for (const button of document.querySelectorAll("button")) button.onclick = () => {
  const again = button.classList.contains("playing"), { sound, from, to } = button.dataset;
  const audio = document.getElementById(sound);
  stop();
  if (again) return;
  stop = () => { audio.pause(); audio.ontimeupdate = null; button.classList.remove("playing") };
  audio.currentTime = Number(from);
  audio.ontimeupdate = () => { if (audio.ended || audio.currentTime >= Number(to)) stop() };
  button.classList.add("playing");
  audio.play().catch(() => {});  // It is refused if another moment is chosen at once.
};
</script>"""


def page(evening: Evening, sounds: Mapping[str, bytes]) -> str:
    """`sounds` holds an MP3 for each recording that was found, by its path."""
    word = evening.word
    anchors = {id(each): f"round-{n}" for n, (_, each) in enumerate(evening.rounds(), 1)}
    players = {path: f"sound-{n}" for n, path in enumerate(sounds, 1)}
    parts = [STYLE, f"<h2>{_text(word.table('summary')['title'])}</h2>"]
    parts.append(markup.table(map(_text, row) for row in evening.summary()))
    if looks := [*evening.worth_a_look()]:
        links = (f'<li><a href="#{anchors[id(each)]}">{_text(text)}</a>' for each, text in looks)
        parts += [f"<h2>{_text(word.table('summary')['look'])}</h2><ul>", *links, "</ul>"]
    for number, account in enumerate(evening.shows, 1):
        parts.append("<article>")
        if len(evening.shows) > 1:
            parts.append(f"<h2>{_text(word('show', number=number))}</h2>")
        found = [path for path, _ in account.recordings if path in sounds]
        audio = "".join(_player(players[path], sounds[path]) for path in found)
        parts.append(f'<div class="players">{audio}</div>')
        for each in account.rounds:
            kind = "marred" if each.marks else "clean" if each.number else "talk"
            parts.append(f'<section id="{anchors[id(each)]}" class="{kind}">')
            parts.append(f"<h3>{_text(each.heading(word))}</h3>")
            parts += (_moment(word, m, _time(word, m, account, players)) for m in each.moments)
            parts.append("</section>")
        parts.append("</article>")
    title = _text(word("title", name=evening.name))
    return markup.page(word.language, title, *parts, SCRIPT if sounds else "")


def _text(text: str) -> str:
    return escape(printable(text))


def _player(name: str, sound: bytes) -> str:
    source = "data:audio/mpeg;base64," + base64.b64encode(sound).decode()
    return f'<audio id="{name}" controls src="{source}"></audio>'


def _time(word: Words, moment: Moment, account: Account, players: Mapping[str, str]) -> str:
    """Give a moment's time, as a button if it can be played."""
    t, time = moment.t or 0.0, clock(moment.t)
    begun = [each for each in account.recordings if each.since <= t]
    path, zero = begun[-1] if begun else Recording("")
    if not (time and path in players):
        return f"<span>{time}</span>"
    start = max(0.0, (t if moment.since is None else moment.since) - LEAD - zero)
    span = f'data-sound="{players[path]}" data-from="{start:.2f}" data-to="{t + TAIL - zero:.2f}"'
    label = _text(word("play", time=time))
    return f'<button {span} aria-label="{label}">&#9654;&#65038; {time}</button>'


def _moment(word: Words, moment: Moment, time: str) -> str:
    lines = [f'<p class="words">{_text(moment.text)}</p>']
    lines += (f'<p class="other">{_text(text)}</p>' for text in other_hearings(word, moment))
    lines += (line for note in moment.notes for line in _note(word, note))
    return f'<div class="moment">{time}<div>{"".join(lines)}</div></div>'


def _note(word: Words, note: Note) -> Iterator[str]:
    kind = "placed" if note.kind == "card" else note.kind  # A "card" is drawn as one.
    yield f'<p class="note {_text(kind)}">{_text(note.text)}</p>'
    if note.rivals:
        yield '<table class="rivals">'
        for row, share, meaning in note.rivals:
            cells = (
                _text(word.percent(share)),
                " ".join(_slot(word, slot) for slot in row),
                _text(meaning),
            )
            yield "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells)
        yield "</table>"


def _slot(word: Words, slot: Slot) -> str:
    if isinstance(slot, Card):
        return markup.cards(word.language, [slot])
    return f'<span class="card">{_text(str(slot))}</span>'

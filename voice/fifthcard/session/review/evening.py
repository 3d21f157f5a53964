"""From a log, a transcript or a recording to the account of each show in it."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Tap
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard

from ...display.review.account import Evening, Recording
from ...errors import BadInput
from ...show.items import Opening, RawInput
from ...show.rules import Act
from ..recorded import read_file
from ..stage import Stage
from .reviewer import Reviewer


def read_evening(
    stage: Stage, name: str, given: Mapping[str, Any]
) -> tuple[Evening, BadInput | None]:
    """Return all that could be read, and any damage that ended it. `given` overrides a log."""
    rules, damage = stage.settings.rules(), None
    overrides = {key: getattr(rules, key) for key in given if hasattr(rules, key)}
    unlogged = Reviewer(stage, Opening(Act((rules,))))
    reviewers: list[Reviewer] = []
    restarted = False
    try:
        with closing(read_file(name, unlogged.session, stage.ear)) as items:
            for item in items:
                reviewer = reviewers[-1] if reviewers else unlogged
                if isinstance(item, Opening):
                    tricks = tuple(replace(logged, **overrides) for logged in item.act.tricks)
                    _open(stage, replace(item, act=replace(item.act, tricks=tricks)), reviewers)
                    restarted = bool(item.earlier)
                elif restarted and isinstance(item, Tap):
                    # A restart logs a tap first, at the time from which its clock runs on.
                    recordings = reviewer.account.recordings
                    recordings[-1] = recordings[-1]._replace(since=item.t or 0.0)
                    reviewer.take(item, reviewer.word("restarted"))
                    restarted = False
                else:
                    restarted &= isinstance(item, Event)
                    reviewer.take(item)
    except BadInput as error:
        if not (reviewers or unlogged.deeds):
            raise
        damage = error
    if not reviewers:
        heard = any(isinstance(d, Heard) and d.origin is Origin.VOICE for d in unlogged.deeds)
        unlogged.account.recordings.append(Recording(name if heard else ""))
    shows = reviewers or [unlogged]
    return Evening(name, shows[0].word, [each.account for each in shows]), damage


def _open(stage: Stage, opening: Opening, reviewers: list[Reviewer]) -> None:
    """A restarted show logs its past again, so it takes the place of the show that it continues."""
    reviewer = Reviewer(stage, opening)
    for item in opening.earlier:
        reviewer.take(item)
    for stopped in reversed(reviewers if opening.earlier else []):
        if stopped.session.act == opening.act and _leads_to(stopped.deeds, reviewer.deeds):
            reviewer.account.recordings = stopped.account.recordings
            reviewers.remove(stopped)
            break
    since = reviewer.account.seconds or 0.0
    reviewer.account.recordings.append(Recording(opening.recording, since))
    reviewers.append(reviewer)


def _leads_to(before: list[RawInput], after: list[RawInput]) -> bool:
    return bool(before) and after[: len(before)] == before

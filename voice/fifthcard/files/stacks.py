"""Stacks by name, or from a file."""

import re

from fifthcard_engine.stacks import STACKS, InvalidStack, Stack, Stebbins, stebbins
from fifthcard_grammars.language import Language

from ..errors import BadInput, suggestion
from .stack_text import stack_in
from .text import named_file, read_small


def load_stack(language: Language, name: str, step: int = 3, suits: str = "CHSD") -> Stack:
    """Return a named stack, or the one in a file. The step and suits shape only Si Stebbins's."""
    known = STACKS.get(re.sub(r"[ _]", "-", name.strip().lower()))
    if isinstance(known, Stebbins):
        try:
            return stebbins(step, suits.upper())
        except InvalidStack as error:
            raise BadInput(f"That is no stack: {error}.") from error
    if known:
        return known
    if path := named_file(name):
        return stack_in(language, read_small(path), path.stem, str(path))
    raise BadInput(f"{name!r} is not a stack or a file. {suggestion(name, STACKS)}")

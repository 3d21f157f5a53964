"""What can be practised, and the tasks that practise it."""

from enum import StrEnum, auto


class Skill(StrEnum):
    """What a question exercises. The last five are also drills; the course teaches them all."""

    VALUE = auto()
    PAIR = auto()
    CLOCK = auto()
    HIDE = auto()
    SORT = auto()
    NUMBER = auto()
    ORDER = auto()
    PHRASE = auto()
    READ = auto()
    ARRANGE = auto()
    DECK = auto()
    STACK = auto()
    SIGHT = "second-sight"


class Task(StrEnum):
    """What a question asks for. Most skills have one task, of the same name."""

    READ = auto()
    ARRANGE = auto()
    DECK = auto()
    NEXT = auto()
    AT = auto()
    FIND = auto()
    PHRASE = auto()
    SIGHT = "second-sight"

    # One step of a hand each.
    VALUE = auto()
    PAIR = auto()
    AHEAD = auto()
    GAP = auto()
    HIDE = auto()
    SORT = auto()
    NUMBER = auto()
    ORDER = auto()

"""The jobs that recognisers share out, and which models can do each."""

from collections.abc import Sequence

from . import library
from .library import FoundModel
from .recognisers import ALL, Kind, kinds

Role = Sequence[Kind]  # The recognisers that can do one job, the best first.


def roles_for(recogniser: str, small: bool = False) -> list[Role]:
    """The first recogniser leads, and any one of the others is its partner."""
    if recogniser not in ("", ALL):
        return [[kind for kind in kinds() if kind.name == recogniser]]
    first, *partners = kinds()
    return [[first], sorted(partners, key=library.is_large, reverse=not small)]


def smallest(role: Role) -> Kind:
    return min(role, key=lambda kind: kind.download.size)


def able_to(role: Role, models: Sequence[FoundModel]) -> list[FoundModel]:
    return [each for kind in role for each in models if each.kind == kind]

"""Reviewing a show: it is replayed in silence, and each of its decisions is put into words."""

from .evening import read_evening
from .sounds import sounds_of

__all__ = ["read_evening", "sounds_of"]

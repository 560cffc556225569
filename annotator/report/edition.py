"""The choices that go into a release. Quick to import."""

from enum import StrEnum
from typing import NamedTuple


class Context(StrEnum):
    SENTENCE = "sentence"
    WINDOW = "window"
    DOCUMENT = "document"


class Edition(NamedTuple):
    context: Context = Context.SENTENCE
    window: int = 2  # sentences on either side
    development: int = 0  # the percentage of the items in a development part; 0 for no split
    seed: int = 0  # of the split
    source: str = ""  # where the text is from
    licence: str = ""  # of the text

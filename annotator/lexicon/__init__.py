"""The sense inventory: locate it, compile it once, look things up."""

from annotator.lexicon.install import add_lexicon, added_lexicons, is_installed, open_lexicon, open_named
from annotator.lexicon.lookup import Lexicon, Sense
from annotator.lexicon.sample import add_sample

__all__ = [
    "Lexicon",
    "Sense",
    "add_lexicon",
    "add_sample",
    "added_lexicons",
    "is_installed",
    "open_lexicon",
    "open_named",
]

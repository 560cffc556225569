"""Phrases that messages share."""

import re

_SPACE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_line(text: str) -> str:
    """With each run of white space and control characters as one space."""
    return _SPACE.sub(" ", text)

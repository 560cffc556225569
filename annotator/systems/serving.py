"""Which systems can serve a lexicon, and why the others cannot."""

from collections import defaultdict
from collections.abc import Iterable

from annotator.lexicon import Lexicon
from annotator.systems.catalogue import SystemInfo, find_system

STAND_IN = "first-sense"  # for the encoder in a mix: it then gives the targets' vectors

_FOR_ANY = ("combined", "first-sense", "random", "knn", "svm")


def obstacle(info: SystemInfo, lexicon: Lexicon) -> str:
    """Why the system cannot serve it, or nothing if it can."""
    if info.name == "encoder":
        if not lexicon.is_english:
            return f"{lexicon.title} is not English (its language is {lexicon.language})"
        if not lexicon.has_glosses:
            return f"{lexicon.title} has no glosses"
    elif info.name not in _FOR_ANY and not len(lexicon.relations):
        return f"{lexicon.title} has no relations between its senses"
    return ""


def reads_glosses(lexicon: Lexicon) -> bool:
    """Whether the encoder can serve it."""
    return not obstacle(find_system("encoder"), lexicon)


def parts_for(info: SystemInfo, lexicon: Lexicon) -> tuple[str, ...]:
    """Those of a mix that can serve it. The first of them gives the targets' vectors."""
    serving = tuple(name for name in info.parts if not obstacle(find_system(name), lexicon))
    return serving if serving[:1] == info.parts[:1] else (STAND_IN, *serving)


def left_out(names: Iterable[str], lexicon: Lexicon) -> list[str]:
    """A line for each cause that keeps some of these systems from serving it."""
    by_cause = defaultdict(list)
    for name in dict.fromkeys(names):
        by_cause[obstacle(find_system(name), lexicon)].append(name)
    return [f"Left out {', '.join(names)}: {cause}." for cause, names in by_cause.items() if cause]

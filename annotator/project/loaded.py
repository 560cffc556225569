"""Systems in memory, and the stamp of what their results depend on."""

import hashlib
import json
from collections.abc import Collection, Iterable

from annotator.choice import Choice
from annotator.corpus import OwnSense
from annotator.lexicon import Lexicon
from annotator.progress import Progress
from annotator.project.documents import DocumentInfo
from annotator.systems.base import Setup, System


class Systems:
    """Keeps systems loaded from one run to the next. For one thread at a time."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._loaded: dict[str, System] = {}

    def load(self, choice: Choice, setup: Setup, progress: Progress) -> System:
        key = stamp(choice, setup)
        if key not in self._loaded:
            self._loaded[key] = choice.info.load(setup, progress)
        return self._loaded[key]


def stamp(
    choice: Choice, setup: Setup, pool: Collection[DocumentInfo] = (), own: Iterable[OwnSense] = ()
) -> str:
    corpus = setup.corpus.digest if setup.corpus else None
    read = [[info.id, info.revision] if info.revision else info.id for info in pool]
    facts = [choice.info.name, choice.info.revision, setup.settings, setup.seed, corpus, read]
    facts += (part.info.revision for part in choice.parts)
    facts += own if choice.parts else ()
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]

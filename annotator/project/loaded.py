"""Systems in memory, and the stamp of what their results depend on."""

import hashlib
import json
from collections import deque
from collections.abc import Collection, Iterable
from functools import partial

from annotator.choice import Choice
from annotator.corpus import OwnSense
from annotator.jobs import Bench, corpus_digest
from annotator.lexicon import Lexicon
from annotator.progress import Progress
from annotator.project.documents import DocumentInfo
from annotator.systems.base import Setup
from annotator.workers import Workers


class Systems:
    """Keeps systems loaded from one run to the next, in this process or in `workers`."""

    def __init__(self, lexicon: Lexicon, workers: Workers | None = None) -> None:
        self.lexicon, self.workers = lexicon, workers or Workers()
        self.bench = Bench(lexicon)

    def load(self, choice: Choice, setup: Setup, progress: Progress) -> None:
        """Ahead of its first use."""
        deque(self.workers.map(partial(self.bench.scores, choice, corpus_digest(setup)), [()], progress), 0)


def stamp(
    choice: Choice, setup: Setup, pool: Collection[DocumentInfo] = (), own: Iterable[OwnSense] = ()
) -> str:
    read = [[info.id, info.revision] if info.revision else info.id for info in pool]
    facts = [choice.info.name, choice.info.revision, setup.settings, setup.seed, corpus_digest(setup), read]
    facts += (part.info.revision for part in choice.parts_for(setup.lexicon))
    facts += own if choice.info.parts else ()
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]

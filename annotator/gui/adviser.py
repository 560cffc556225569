"""Makes new advice in the background, as more of the project is read, and hands it to the session."""

import time
from collections.abc import Collection, Iterator
from functools import partial

from annotator.choice import Choice
from annotator.gui.session import Session
from annotator.progress import Progress
from annotator.project.documents import DocumentInfo
from annotator.project.inventory import Inventory
from annotator.project.loaded import Systems
from annotator.project.pool import Pool

_REST = 10  # times as long as it took to make advice, before more is made in the course of a run


class Adviser:
    """Used only by the task that has borrowed the systems."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pool: Pool | None = None
        self._advised: dict[int, DocumentInfo] = {}  # the pool's documents when advice was last made
        self._inventory: Inventory | None = None  # and the project's senses
        self._due = 0.0

    def pool_for(self, choice: Choice) -> Pool:
        if not self._pool or self._pool.choice.label != choice.label:
            self._pool, self._advised = Pool(self._session.project, choice), {}
        return self._pool

    @property
    def is_due(self) -> bool:
        return time.monotonic() > self._due

    def advise(
        self, systems: Systems, progress: Progress, only: Collection[int] | None = None
    ) -> Iterator[None]:
        """Yields wherever it can be left. With `only`, advice that serves those documents will do."""
        session, pool = self._session, self._pool
        assert pool
        yield from pool.gather(systems, progress, only)
        began, inventory = time.monotonic(), session.project.inventory
        asked = pool.documents.keys() | self._advised.keys() if only is None else only
        is_new = any(pool.documents.get(id) != self._advised.get(id) for id in asked)
        if pool.changes and (is_new or inventory is not self._inventory or session.is_advice_outdated):
            session.is_advice_outdated = False
            session.tasks.post(partial(session.take_advice, pool.advice(progress)))
            self._advised, self._inventory = dict(pool.documents), inventory
        elif only is not None:
            return
        self._due = time.monotonic() + max(1, _REST * (time.monotonic() - began))

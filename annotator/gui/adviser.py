"""Makes new advice in the background, as more of the project is read, and hands it to the session."""

import time
from collections.abc import Collection, Iterator
from functools import partial

from annotator.choice import Choice
from annotator.gui.session import Session
from annotator.progress import Progress
from annotator.project.loaded import Systems
from annotator.project.pool import Pool

_REST = 10  # times as long as it took to make advice, before more is made in the course of a run


class Adviser:
    """Used only by the task that has borrowed the systems."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._pool: Pool | None = None
        self._advised: object = None  # the state of the pool and the inventory, when advice was last made
        self._due = 0.0

    def pool_for(self, choice: Choice) -> Pool:
        if not self._pool or self._pool.choice.label != choice.label:
            self._pool, self._advised = Pool(self._session.project, choice), None
        return self._pool

    @property
    def is_due(self) -> bool:
        return time.monotonic() > self._due

    def advise(
        self, systems: Systems, progress: Progress, only: Collection[int] | None = None
    ) -> Iterator[None]:
        """Yields wherever it can be left."""
        session, pool = self._session, self._pool
        assert pool
        yield from pool.gather(systems, progress, only)
        began = time.monotonic()
        state = pool.changes, session.project.inventory
        if pool.changes and (state != self._advised or session.is_advice_outdated):
            session.is_advice_outdated = False
            session.tasks.post(partial(session.take_advice, pool.advice(progress)))
            self._advised = state
        self._due = time.monotonic() + max(1, _REST * (time.monotonic() - began))

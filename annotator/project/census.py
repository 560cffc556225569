"""Every target of a project by word, in memory, with the decisions that stand. For one thread."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, select

from annotator.corpus import CONTENT_POS, Word
from annotator.project.annotators import Annotator
from annotator.project.decisions import Step
from annotator.project.documents import PAGE, DocumentInfo, Spot
from annotator.project.file import Project
from annotator.project.gold import counts
from annotator.project.scope import Scope
from annotator.project.standing import Standing
from annotator.project.tables import target
from annotator.systems.ragged import Ints

_ROWS = 3 * PAGE  # read at once
_TARGETS = select(*target.c["id", "document_id", "start", "stop", "lemma", "pos", "removed"])
_DERIVED = ("words_of", "frequencies", "done", "sense_counts", "entries")


class Census:
    """Arrays are indexed by a target's id, or by a word's number. Word 0 is none.

    It reads a page at a time, in `read_on`, and knows only what it has read.
    """

    def __init__(self, project: Project, who: Annotator) -> None:
        self.project, self.who = project, who
        self._items: Ints | None = None
        self.words, self.numbers = [Word("", "")], dict[Word, int]()
        self.standing, self.scope = Standing(), Scope()
        self._table = np.zeros((1, 4), np.int32)  # document, start, stop, word
        self.mine = np.zeros(1, np.bool_)  # decided by `who`
        self._listed = np.zeros(1, np.bool_)  # by document
        self._known: set[int] = set()
        self._unread: deque[DocumentInfo] = deque()
        self._after = 0  # the last target read of the first of those

    def follow(
        self, documents: Sequence[DocumentInfo], scope: Scope, items: Collection[int] | None = None
    ) -> None:
        """These are now the project's documents. In a task only its items count, and no bulk decision."""
        self._items = None if items is None else np.fromiter(items, np.int64)
        self._unread += (info for info in documents if info.id not in self._known)
        self._known.update(info.id for info in documents)
        self._listed = np.zeros(max(self._known, default=0) + 1, np.bool_)
        self._listed[[info.id for info in documents]] = True
        self.scope = scope
        self._forget()

    def read_on(self) -> bool:
        """False once there is nothing more to read."""
        if self._unread:
            self._read_documents()
            return True
        changed = self.standing.read_on(self.project) or ()
        self._make_room(max(changed, default=0))
        for id in changed:
            decision = self.standing.of(id).get(self.who.id)
            if self.mine[id] != (mine := decision is not None and counts(decision, self._items is not None)):
                self.mine[id] = mine
                if "done" in vars(self) and id < len(self.words_of):
                    self.done[self.words_of[id]] += 1 if mine else -1
        return bool(changed)

    def finish(self) -> "Census":
        while self.read_on():
            pass
        return self

    def take(self, step: Step) -> None:
        """Read again the targets that it edited."""
        ids = [edit.row_id for edit in step.edits if edit.subject == target.name]
        for at in range(0, len(ids), _ROWS):
            self._read(target.c.id.in_(ids[at : at + _ROWS]))

    def _read_documents(self) -> None:
        first, unread = self._unread[0], self._unread
        if first.target_count >= _ROWS:
            ids = self._read((target.c.document_id == first.id) & (target.c.id > self._after), _ROWS)
            self._after = ids[-1] if len(ids) == _ROWS else 0
            if not self._after:
                unread.popleft()
            return
        ids, room = [], _ROWS
        while unread and unread[0].target_count < room:
            room -= unread[0].target_count + 1
            ids.append(unread.popleft().id)
        self._read(target.c.document_id.in_(ids))

    def _read(self, wanted: ColumnElement[bool], most: int | None = None) -> list[int]:
        with self.project.reading() as db:
            rows = db.execute(_TARGETS.where(wanted).order_by(target.c.id).limit(most)).all()
        if rows:
            self._make_room(rows[-1][0])
            numbers = {pair: self._number(Word.of(*pair)) for pair in {row[4:6] for row in rows}}
            table = np.array([(*row[:4], 0 if row[6] else numbers[row[4:6]]) for row in rows])
            self._table[table[:, 0]] = table[:, 1:]
            self._forget()
        return [row[0] for row in rows]

    def _number(self, word: Word) -> int:
        if word not in self.numbers:
            self.numbers[word] = len(self.words)
            self.words.append(word)
        return self.numbers[word]

    def _make_room(self, id: int) -> None:
        if id >= len(self.mine):
            more = id + id // 4 + 1 - len(self.mine)
            self._table, self.mine = np.pad(self._table, ((0, more), (0, 0))), np.pad(self.mine, (0, more))
            self._forget()

    def _forget(self) -> None:
        for name in _DERIVED:
            vars(self).pop(name, None)

    @property
    def documents(self) -> Ints:
        return self._table[:, 0]

    @property
    def spans(self) -> Ints:
        return self._table[:, 1:3]

    @cached_property
    def words_of(self) -> Ints:
        """0 where the target or its document is removed, or is outside the task."""
        numbers: Ints = self._table[:, 3] * self._listed.take(self.documents, mode="clip")
        if self._items is not None:
            numbers *= np.isin(np.arange(len(numbers)), self._items)
        return numbers

    @cached_property
    def frequencies(self) -> Ints:
        return np.bincount(self.words_of, minlength=len(self.words))

    @cached_property
    def done(self) -> Ints:
        return np.bincount(self.words_of[self.mine], minlength=len(self.words))

    @cached_property
    def sense_counts(self) -> Ints:
        return np.array([len(self.project.inventory.candidates(*word)) for word in self.words])

    @cached_property
    def entries(self) -> Ints:
        """Each word's place in the headword list, or -1."""
        return np.array([self.scope.place(word) for word in self.words])

    def word(self, target_id: int) -> Word:
        return self.words[int(self._table[target_id, 3])]

    def spot(self, target_id: int) -> Spot:
        return Spot(int(self.documents[target_id]), target_id)

    def targets(self, words: Iterable[Word]) -> Ints:
        """Of these words, in reading order."""
        wanted = np.zeros(len(self.words), np.bool_)
        wanted[[self.numbers[word] for word in words if word in self.numbers]] = True
        return self.in_order(np.flatnonzero(wanted[self.words_of]))

    def in_order(self, targets: Ints) -> Ints:
        return targets[np.lexsort((self.spans[targets, 0], self.documents[targets]))]

    def tallies(self) -> tuple[Ints, Ints]:
        """For each entry of the list: the decisions that count towards it, and those that it asks for."""
        listed, entries = self.entries >= 0, self.scope.entries
        done, found = (
            np.bincount(self.entries[listed], each[listed], len(entries)).astype(np.int64)
            for each in (self.done, self.frequencies)
        )
        wanted = np.minimum(found, [entry.quota or len(self.mine) for entry in entries])
        return np.minimum(done, wanted), wanted

    def waiting(self, several_senses: bool = False) -> NDArray[np.bool_]:
        """What `who` has yet to decide. With a list, only of its words, until their quotas are met."""
        open_words: NDArray[Any] = np.arange(len(self.words)) > 0
        if self.scope:
            open_words &= np.append(np.less(*self.tallies()), False)[self.entries]
        if several_senses:
            open_words &= self.sense_counts > 1
        waiting: NDArray[np.bool_] = open_words[self.words_of] & ~self.mine
        return waiting

    def unmatched(self) -> list[str]:
        """A line for each entry of the list that no target matches, with the reason."""
        inventory, lines = self.project.inventory, []
        for entry, wanted in zip(self.scope.entries, self.tallies()[1], strict=True):
            kinds = [entry.pos] if entry.pos else CONTENT_POS
            if not wanted and any(inventory.candidates(entry.lemma, pos) for pos in kinds):
                lines.append(f"{entry}: not in the documents")
            elif not wanted:
                lemmas = [lemma for pos in kinds for lemma in inventory.lexicon.lemmas(entry.lemma, pos)]
                hint = f". It may be a form of “{lemmas[0]}”" if lemmas else ""
                lines.append(f"{entry}: not in {inventory.lexicon.name}{hint}")
        return lines

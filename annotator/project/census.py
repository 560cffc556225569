"""Every target of a project by word, in memory, with the decisions that stand. For one thread."""

import json
from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, case, func, select

from annotator.corpus import CONTENT_POS, Word
from annotator.project.annotators import Annotator
from annotator.project.decisions import WITHDRAWAL, Decision, Step, decided_targets, decisions_in
from annotator.project.documents import PAGE, DocumentInfo, Spot
from annotator.project.file import Project
from annotator.project.gold import counts
from annotator.project.inventory import Inventory
from annotator.project.scope import Scope
from annotator.project.standing import Standing
from annotator.project.tables import target
from annotator.systems.ragged import Ints

_ROWS = 3 * PAGE  # read at once
_WORD = case((target.c.removed, ""), else_=target.c.pos + " " + target.c.lemma)
_TARGETS = select(*target.c["id", "document_id", "start", "stop"], _WORD)
_DERIVED = ("words_of", "frequencies", "done", "entries")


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
        self._spellings = {"": 0}  # the number of each word as it is stored
        self._sense_counts: tuple[Inventory | None, Ints] = None, np.zeros(0, np.int64)
        self.is_behind = True  # on the log
        self._fetched: dict[int, dict[int, Decision]] = {}  # meanwhile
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
        self._note({id: self.standing.of(id).get(self.who.id) for id in changed})
        self.is_behind = not self.standing.is_current
        return self.is_behind

    def _note(self, decisions: Mapping[int, Decision | None]) -> None:
        self._make_room(max(decisions, default=0))
        for id, decision in decisions.items():
            if self.mine[id] != (mine := decision is not None and counts(decision, self._items is not None)):
                self.mine[id] = mine
                if "done" in vars(self) and id < len(self.words_of):
                    self.done[self.words_of[id]] += 1 if mine else -1

    def look_ahead(self) -> None:
        """Learn which targets `who` has decided, which is far quicker than reading the log."""
        self._fetched.clear()
        self.is_behind, decided = True, decided_targets(self.project, self.who)
        if self._items is None:
            self._make_room(max(decided, default=0))
            self.mine[decided] = True
            self._forget()
        else:
            self._note(
                {id: self._fetch(id).get(self.who.id) for id in set(decided) & set(self._items.tolist())}
            )

    def finish_targets(self) -> "Census":
        """The log may still be unread."""
        while self._unread:
            self._read_documents()
        return self

    def decisions_on(self, target_id: int) -> dict[int, Decision]:
        """Also before the log has been read."""
        return self._fetch(target_id) if self.is_behind else self.standing.of(target_id)

    def _fetch(self, target_id: int) -> dict[int, Decision]:
        if target_id not in self._fetched:
            document_id = int(self.finish_targets().documents[target_id])
            self._fetched[target_id] = decisions_in(self.project, document_id, [target_id]).get(target_id, {})
        return self._fetched[target_id]

    def finish(self) -> "Census":
        while self.read_on():
            pass
        return self

    def take(self, step: Step) -> int:
        """Read again the targets that it edited. Gives how many more `who` has decided by it."""
        own = {c.target_id: c.decision for c in step.changes if c.annotator_id == self.who.id}
        self._make_room(max(own, default=0))
        before = int(self.mine[list(own)].sum())
        self._note({id: None if decision == WITHDRAWAL else decision for id, decision in own.items()})
        self.is_behind = True
        for change in step.changes:
            self._fetched.pop(change.target_id, None)
        ids = [edit.row_id for edit in step.edits if edit.subject == target.name]
        for at in range(0, len(ids), _ROWS):
            self._read(target.c.id.in_(ids[at : at + _ROWS]))
        return int(self.mine[list(own)].sum()) - before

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
        rows = _TARGETS.where(wanted).order_by(target.c.id).limit(most) if most else _TARGETS.where(wanted)
        with (
            self.project.reading() as db
        ):  # as columns of JSON, which are read several times faster than rows
            *numbers, words = map(
                json.loads, db.execute(select(*map(func.json_group_array, rows.subquery().c))).one()
            )
        ids: list[int] = numbers[0]
        if ids:
            for spelling in dict.fromkeys(word for word in words if word not in self._spellings):
                pos, _, lemma = spelling.partition(" ")
                self._spellings[spelling] = self._number(Word.of(lemma, pos))
            self._make_room(max(ids))
            self._table[ids] = np.array([*numbers[1:], list(map(self._spellings.get, words))]).T
            self._forget()
        return ids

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

    @property
    def sense_counts(self) -> Ints:
        inventory, (counted_in, known) = self.project.inventory, self._sense_counts
        known = known if counted_in is inventory else known[:0]
        if new := [len(inventory.candidates(*word)) for word in self.words[len(known) :]]:
            self._sense_counts = inventory, np.append(known, new)
        return self._sense_counts[1]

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
        numbers = [self.numbers[word] for word in words if word in self.numbers]
        return self.in_order(
            np.flatnonzero(np.isin(self.words_of, numbers, kind="sort" if len(numbers) < 9 else None))
        )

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

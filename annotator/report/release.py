"""Publishing a task as a folder of files. Nothing in them depends on when or where they were written."""

import hashlib
import json
from collections import deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from annotator.choice import Choice
from annotator.corpus import Document, Target
from annotator.errors import AnnotatorError, FileError
from annotator.formats import lmf
from annotator.formats.files import blamed_on, write_files
from annotator.formats.ids import free_id, prefixed
from annotator.formats.keys import key_line
from annotator.formats.raganato import raganato_lines
from annotator.formats.tsv import tsv_line
from annotator.progress import Progress, part, silent, tracked
from annotator.project import runs
from annotator.project.batches import stream_documents
from annotator.project.documents import DocumentInfo, fix_prefixes, list_documents, source_prefixes
from annotator.project.file import Project
from annotator.project.gold import UNDECIDED, counts, mode_of
from annotator.project.ledger import Entry, Ledger
from annotator.project.returns import loose_ends
from annotator.project.sampling import lot
from annotator.project.suggesting import suggest
from annotator.project.tasks import Task, check_not_handed_out, dropped_items, items_of
from annotator.report.as_json import people_json
from annotator.report.data import Report
from annotator.report.datasheet import datasheet
from annotator.report.edition import Context, Edition
from annotator.systems.catalogue import DEFAULT_SYSTEM
from annotator.wording import counted

_SUMS = "SHA256SUMS"


class LooseEndsError(AnnotatorError):
    def __init__(self, lines: list[str]) -> None:
        super().__init__(" ".join(lines))
        self.lines = lines


class Released(NamedTuple):
    files: list[Path]
    summary: str


class _Text(NamedTuple):
    """A document whose targets are the task's items, with the ids that go out."""

    info: DocumentInfo
    document: Document
    items: dict[int, Target]


def publish(
    project: Project,
    task: Task,
    folder: Path,
    edition: Edition,
    acknowledged: bool = False,
    replace_files: bool = False,
    progress: Progress = silent,
) -> Released:
    check_not_handed_out(project)
    if not items_of(project, task):
        raise AnnotatorError(f"the task “{task.name}” has no items left, so there is nothing to publish")
    if not acknowledged and (lines := loose_ends(Ledger(project, task))):
        raise LooseEndsError(lines)
    if project.is_writable:
        _run_baselines(project, task, part(progress, 0, 0.7))
    stored = sorted(runs.list_runs(project), key=lambda run: run.label)
    report = Report(project, stored, part(progress, 0.7, 0.8), task)
    prefixes = source_prefixes(project, list_documents(project))
    release = _Release(report, edition, prefixes, part(progress, 0.8, 1))
    files = {folder / name: [text] for name, text in release.files(stored).items()}
    outdated = [path for path in _earlier_files(folder) if path not in files]
    write_files(files, replace_files)
    for path in outdated:
        with blamed_on(path):
            path.unlink(missing_ok=True)
    if project.is_writable:
        fix_prefixes(project, prefixes)
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.left_out.most_common())
    summary = f"Published {counted(report.gold, 'gold item')} in {folder}."
    return Released(list(files), summary + f" Left out: {reasons}." * bool(reasons))


def _run_baselines(project: Project, task: Task, progress: Progress) -> None:
    """The stored runs are brought up to date. A project with none gets the default system's."""
    documents, stored = set(items_of(project, task).values()), runs.list_runs(project)
    choices = [run.choice for run in stored if run.choice and not documents <= runs.covered(project, run)]
    choices += [Choice(DEFAULT_SYSTEM)] * all(run.system in (None, "first-sense") for run in stored)
    for at, choice in enumerate(choices := [*choices, Choice("first-sense")]):
        step = part(progress, at / len(choices), (at + 1) / len(choices))
        deque(suggest(project, choice, step, only=None if choice.info.pooled else documents), 0)


def _earlier_files(folder: Path) -> Iterator[Path]:
    """Those of an earlier release, which must not linger: they may hold more text than this one."""
    with suppress(OSError, UnicodeError):
        for line in (folder / _SUMS).read_text(encoding="utf-8").splitlines():
            digest, _, name = line.partition("  ")
            path = folder / name
            is_ours = path.resolve().is_relative_to(folder.resolve()) and path.is_file()
            if is_ours and hashlib.sha256(path.read_bytes()).hexdigest() == digest:
                yield path


def _texts(ledger: Ledger, prefixes: dict[int, str], progress: Progress) -> Iterator[_Text]:
    loaded = stream_documents(ledger.project, ledger.documents)
    for info, stored in zip(tracked(ledger.documents, "Publishing", progress), loaded, strict=True):
        document = prefixed(stored.document, prefixes[info.source_id])
        pairs = zip(stored.target_ids, document.targets, strict=True)
        yield _Text(info, document, {id: target for id, target in pairs if id in (ledger.items or ())})


class _Release:
    def __init__(
        self, report: Report, edition: Edition, prefixes: dict[int, str], progress: Progress
    ) -> None:
        self._report, self._edition, self._prefixes = report, edition, prefixes
        texts = self._texts = list(_texts(report.ledger, prefixes, progress))
        self._project, self._name = report.ledger.project, free_id(report.task or "", ())
        self._entries = {entry.id: entry for entry in report.ledger.entries}
        self._gold = {id: entry.verdict.senses for id, entry in self._entries.items() if entry.verdict.senses}
        self._ids = {id: target.id for text in texts for id, target in text.items.items()}

    def files(self, stored: list[runs.Run]) -> dict[str, str]:
        files, sizes = {}, {}
        for suffix, texts in self._parts().items():
            gold = {id: self._gold[id] for text in texts for id in text.items if id in self._gold}
            files[f"{self._name}{suffix}.data.xml"] = self._xml(texts, gold)
            files[f"{self._name}{suffix}.gold.key.txt"] = self._keys(gold)
            sizes[suffix.strip(".")] = len(gold)
        files["left-out.tsv"] = "".join(map(tsv_line, self._left_out()))
        files["all-items.data.xml"] = self._xml(self._texts, self._ids)
        files |= self._annotators() | self._systems(stored) | self._own_senses()
        if self._report.people:
            files["agreement.json"] = json.dumps(people_json(self._report.people), ensure_ascii=False) + "\n"
        files["DATASHEET.md"] = datasheet(self._report, self._edition, self._name, sizes, list(files))
        sums = (f"{hashlib.sha256(files[name].encode()).hexdigest()}  {name}\n" for name in sorted(files))
        return files | {_SUMS: "".join(sums)}

    def _parts(self) -> dict[str, list[_Text]]:
        """The split goes by the items, not the labels, and documents of the same text stay together."""
        if not self._edition.development:
            return {"": self._texts}
        groups: dict[bytes, list[_Text]] = {}
        for text in self._texts:
            groups.setdefault(lot(self._edition.seed, text.document.text.split()), []).append(text)
        room, chosen = len(self._ids) * self._edition.development / 100, set[int]()
        for _, group in sorted(groups.items())[:-1]:
            if (size := sum(len(text.items) for text in group)) <= 2 * room:
                room -= size
                chosen.update(text.info.id for text in group)
        if not chosen:
            raise FileError(
                self._project.path, "the task has too few documents to split so, without dividing one"
            )
        sides = {".dev": True, ".test": False}
        parts = {
            name: [t for t in self._texts if (t.info.id in chosen) == side] for name, side in sides.items()
        }
        return {"": self._texts} | parts

    def _xml(self, texts: list[_Text], marked: Collection[int]) -> str:
        documents = (
            _cut(text.document, targets, self._edition)
            for text in texts
            if (targets := [target for id, target in text.items.items() if id in marked])
        )
        return "".join(raganato_lines(documents, self._name, self._project.lexicon.language))

    def _keys(self, labels: dict[int, tuple[str, ...]]) -> str:
        return "".join(key_line(name, labels[id]) for id, name in self._ids.items() if labels.get(id))

    def _left_out(self) -> Iterator[list[str]]:
        yield ["id", "text", "lemma", "pos", "reason"]
        for _, document, items in self._texts:
            for id, target in items.items():
                if id not in self._gold:
                    reason = self._entries[id].verdict.reason if id in self._entries else UNDECIDED
                    yield [target.id, document.words(target), target.lemma, target.pos, reason]
        assert self._report.ledger.task
        for source_id, name, *rest in dropped_items(self._project, self._report.ledger.task):
            yield [self._prefixes.get(source_id, "") + name, "", *rest]

    def _annotators(self) -> dict[str, str]:
        """Each one's last label before seeing others', or else the one that stands. Notes stay private."""
        names, keys = self._report.ledger.names, dict[str, dict[int, tuple[str, ...]]]()
        rows = [["instance", "annotator", "senses", "flags", "made", "independent"]]
        for entry in self._entries.values():
            for name, who in sorted((names[who], who) for who in _labellers(entry)):
                label = entry.unswayed.get(who) or entry.decisions[who]
                keys.setdefault(name, {})[entry.id] = label.senses
                how = mode_of(label), "yes" if who in entry.unswayed else "no"
                rows.append([self._ids[entry.id], name, " ".join(label.senses), label.flag or "", *how])
        files = {f"annotators/{stem}.key.txt": self._keys(keys[name]) for name, stem in _stems(keys).items()}
        return files | {"annotators/labels.tsv": "".join(map(tsv_line, rows))}

    def _systems(self, stored: list[runs.Run]) -> dict[str, str]:
        """For every item, from runs that were given no decisions."""
        answers: dict[str, dict[int, tuple[str, ...]]] = {run.label: {} for run in stored}
        for info, _, items in self._texts:
            for label, found in runs.suggestions_in(self._project, info.id, answers).items():
                answers[label].update(zip(items, found.answers(items), strict=True))
        stems = _stems([label for label in answers if answers[label]])
        return {f"systems/{stem}.key.txt": self._keys(answers[label]) for label, stem in stems.items()}

    def _own_senses(self) -> dict[str, str]:
        own = {sense.key: sense for sense in self._project.inventory.own.values()}
        labels = (d for e in self._entries.values() for d in (*e.decisions.values(), *e.unswayed.values()))
        words = {target.word for text in self._texts for target in text.items.values()}
        named = {key for label in labels for key in label.senses if key in own}
        named |= {key for key, sense in own.items() if sense.word in words and not sense.retired}
        while above := {own[key].hypernym or "" for key in named} & own.keys() - named:
            named |= above
        senses = [own[key] for key in sorted(named)]
        return (
            {
                "senses.xml": lmf.extension(
                    f"own-{self._name}", f"Own senses of {self._name}", senses, self._project.lexicon
                )
            }
            if named
            else {}
        )


def _labellers(entry: Entry) -> set[int]:
    return entry.unswayed.keys() | {
        who for who, each in entry.decisions.items() if counts(each, entry.planned)
    }


def _stems(names: Collection[str]) -> dict[str, str]:
    """File names that differ even where letter case does not count."""
    stems: dict[str, str] = {}
    for name in sorted(names):
        taken = {stem.lower() for stem in stems.values()}
        stem = free_id(name, ())
        stems[name] = stem if stem.lower() not in taken else free_id(stem.lower(), taken)
    return stems


def _cut(document: Document, targets: list[Target], edition: Edition) -> Document:
    """With these targets, and only the sentences that may go out."""
    sentences = document.sentences
    if edition.context is not Context.DOCUMENT:
        reach = edition.window if edition.context is Context.WINDOW else 0
        own = set(map(document.sentence_of, targets))
        near = {
            at + step for at, each in enumerate(sentences) if each in own for step in range(-reach, reach + 1)
        }
        sentences = [each for at, each in enumerate(sentences) if at in near]
    return replace(document, sentences=sentences, targets=targets)

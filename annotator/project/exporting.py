"""Exports: documents with their labels, and a list of the targets that these leave out."""

import os
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import Target
from annotator.errors import AnnotatorError
from annotator.formats import lmf
from annotator.formats.exports import ExportFormat
from annotator.formats.files import write_files
from annotator.formats.ids import free_id, prefixed
from annotator.formats.labelled import ANNOTATOR, GOLD, SYSTEM
from annotator.formats.tsv import tsv_line, tsv_lines
from annotator.progress import Progress, silent, tracked
from annotator.project import runs
from annotator.project.advice import Advice
from annotator.project.annotators import find_annotator, list_annotators
from annotator.project.apart import MUCH, lots_of, read_apart
from annotator.project.batches import ReadAhead, load_metadata, stream_documents
from annotator.project.decisions import Decision, Method, decided_counts
from annotator.project.documents import DocumentInfo, Stored, fix_prefixes, list_documents, source_prefixes
from annotator.project.export_files import DIVISIBLE, Outgoing, Sheet, bodies, files, joined_files
from annotator.project.file import Project
from annotator.project.gold import Verdict, verdict
from annotator.project.inventory import Inventory
from annotator.project.ledger import Judge
from annotator.project.loaded import Systems
from annotator.project.pool import Pool
from annotator.project.scope import Scope, load_scope
from annotator.wording import counted

BULK, OWN = "decided in bulk", "with an own sense"

_ENDING = re.compile(r"(?i)(?<=.)((\.data)?\.xml|\.gold\.key\.txt|(\.gold)?\.(conllu|jsonl|csv))$")


@dataclass(frozen=True)
class Options:
    labelled_only: bool = False  # else every target is marked, so that one XML file serves all keys
    without_bulk: bool = False
    wordnet_only: bool = False  # leave out the targets that have an own sense
    all_words: bool = False  # even if there is a headword list
    format: ExportFormat = ExportFormat.RAGANATO


@dataclass(frozen=True)
class Exported:
    prefix: Path
    files: list[Path]  # a folder stands for those in it
    keys: int
    left_out: Counter[str]  # by reason
    headwords: int  # that it is confined to

    @property
    def summary(self) -> str:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.most_common())
        listed = f" of the {counted(self.headwords, 'headword')}" * bool(self.headwords)
        return f"Exported {counted(self.keys, 'labelled target')}{listed}." + (
            f" Left out: {reasons}." if reasons else ""
        )


def export(
    project: Project,
    prefix: Path | str,
    annotator: str | None = None,
    system: str | None = None,
    options: Options = Options(),
    replace_files: bool = False,
    progress: Progress = silent,
) -> Exported:
    """The keys are gold, or else one annotator's or one system's.

    A prefix that can only be a folder, such as out/, gets the project's name.
    """
    documents = list_documents(project)
    if not documents:
        raise AnnotatorError(f"{project.path} has no documents, so there is nothing to export")
    prefixes, inventory = source_prefixes(project, documents), project.inventory
    request = _Request(annotator, system, options, prefixes)
    sheets = _Sheets(project, request, progress)
    whose, own, counts = sheets.whose, sheets.own, sheets.counts

    def extension() -> Iterator[str]:
        """A retired sense is written only while something names it."""
        own.update(
            sense.hypernym or "" for sense in inventory.own.values() if sense.key in own or not sense.retired
        )
        senses = [sense for sense in inventory.own.values() if sense.key in own or not sense.retired]
        yield lmf.extension(
            f"own-{project.uuid.hex[:8]}", f"Own senses of {project.name}", senses, project.lexicon
        )

    base = Path(prefix, project.name if os.path.split(prefix)[1] in ("", ".", "..") else "")
    stem = _ENDING.sub("", base.name)
    outgoing = Outgoing(
        project,
        whose,
        sheets.labelled_by,
        [prefixes[info.source_id] + info.name for info in documents],
        load_metadata(project, [info.id for info in documents]),
        sheets.of(documents, progress),
    )
    is_much = sum(info.target_count for info in documents) > MUCH and len(documents) > 1
    if is_much and system is None and options.format in DIVISIBLE:
        contents = joined_files(
            options.format, outgoing, _parts(project, sheets, documents, outgoing, progress)
        )
    else:
        contents = files(options.format, outgoing)  # written in this order: the first fill the others
    contents[f"{whose}.left-out.tsv"] = sheets.left_out
    if inventory.own and not options.wordnet_only:
        contents[f"{whose}.senses.xml"] = extension()
    write_files({base.parent / f"{stem}.{end}": lines for end, lines in contents.items()}, replace_files)
    if project.is_writable:
        fix_prefixes(project, prefixes)
    written = dict.fromkeys(base.with_name(f"{stem}.{end.partition('/')[0]}") for end in contents)
    return Exported(base.with_name(stem), list(written), counts.pop(""), counts, len(sheets.scope.entries))


class _Request(NamedTuple):
    annotator: str | None
    system: str | None
    options: Options
    prefixes: dict[int, str]


class _Sheets:
    """It labels documents, and keeps account of what it leaves out."""

    def __init__(self, project: Project, request: _Request, progress: Progress = silent) -> None:
        annotator, system, options, _ = self.request = request
        self._project, self.scope = project, Scope() if options.all_words else load_scope(project)
        self.whose, self._labels = _labeller(project, annotator, system, options.without_bulk, progress)
        self.labelled_by = (
            SYSTEM + self.whose if system else GOLD if annotator is None else ANNOTATOR + annotator
        )
        self.left_out = [tsv_line(["id", "document", "text", "lemma", "pos", "reason"])]
        self.counts: Counter[str] = Counter()  # by the reason for leaving out, which is empty for a label
        self.own: set[str] = set()  # the own senses that were named

    def of(self, documents: Sequence[DocumentInfo], progress: Progress = silent) -> Iterator[Sheet]:
        loaded = stream_documents(self._project, documents)
        return map(self._sheet, tracked(documents, "Exporting", progress), loaded)

    def _sheet(self, info: DocumentInfo, stored: Stored) -> Sheet:
        options, inventory, scope = self.request.options, self._project.inventory, self.scope or None
        document = prefixed(stored.document, self.request.prefixes[info.source_id])
        marked, keys, reasons, rows = [], {}, {}, []
        for target, (senses, reason, _, _) in zip(document.targets, self._labels(stored), strict=True):
            if scope and target.word not in scope:
                continue
            if options.wordnet_only and _is_own(inventory, target, senses):
                senses, reason = (), OWN
            elif senses or not options.labelled_only:
                marked.append(target)
            if senses:
                keys[target.id] = senses
                self.own.update(filter(inventory.is_own, senses))
            else:
                reasons[target.id] = reason
                rows.append((target.id, info.title, document.words(target), target.lemma, target.pos, reason))
        self.left_out.append(tsv_lines(rows))
        self.counts.update(reasons.values())
        self.counts[""] += len(keys)
        return Sheet(info, replace(document, targets=marked, labels=keys), reasons)


def _parts(
    project: Project, sheets: _Sheets, documents: list[DocumentInfo], outgoing: Outgoing, progress: Progress
) -> Iterator[dict[str, str]]:
    """Made in other processes, whose accounts are added to those of `sheets`."""
    columns = {name: "" for each in outgoing.metadata for name in each}
    lots = list(lots_of(documents, MUCH // 6))
    made = read_apart(project, partial(_part, sheets.request, columns), lots)
    for _, (texts, left_out, counts, own) in zip(tracked(lots, "Exporting", progress), made, strict=True):
        sheets.left_out += left_out
        sheets.counts.update(counts)
        sheets.own |= own
        yield texts


def _part(
    request: _Request, columns: dict[str, str], project: Project, lot: list[DocumentInfo]
) -> tuple[dict[str, str], list[str], Counter[str], set[str]]:
    sheets = _Sheets(project, request)
    outgoing = Outgoing(project, sheets.whose, sheets.labelled_by, [""], [columns], sheets.of(lot))
    return bodies(request.options.format, outgoing), sheets.left_out[1:], sheets.counts, sheets.own


def _is_own(inventory: Inventory, target: Target, senses: tuple[str, ...]) -> bool:
    """Whether it has an own sense, or is of a word that has no others."""
    is_new_word = target.word in inventory.added and not inventory.lexicon.candidates(*target.word)
    return is_new_word or any(map(inventory.is_own, senses))


def _labeller(
    project: Project, annotator: str | None, system: str | None, without_bulk: bool, progress: Progress
) -> tuple[str, Callable[[Stored], list[Verdict]]]:
    """Whose keys they are, as a part of a file name, and how to get them."""
    if annotator is not None and system is not None:
        raise AnnotatorError("the keys can be an annotator's or a system's, but not both")
    if system is not None:
        run = runs.named_run(project, system)
        advice = _advice(project, run, progress)

        def answers(stored: Stored) -> list[Verdict]:
            found = runs.suggestions_in(project, stored.id, [run.label]).get(run.label)
            given = found.answers(stored.target_ids) if found else [()] * len(stored.target_ids)
            if advice:  # a decided target keeps the answer that knows no label, so that it can be scored
                learned = (() if advice.standing.of(id) else advice.answer(id) for id in stored.target_ids)
                given = [new or old for new, old in zip(learned, given, strict=True)]
            return [Verdict(answer, "with no answer", "") for answer in given]

        return free_id(run.label, {"gold"}), answers

    who = None if annotator is None else find_annotator(project, annotator)
    if annotator is not None and not who:
        names = ", ".join(known.name for known in list_annotators(project)) or "none yet"
        raise AnnotatorError(f"{project.path} has no annotator “{annotator}”. It has: {names}")
    ahead, undecided, judge = ReadAhead(project), verdict([]), Judge(project)

    def verdicts(stored: Stored) -> list[Verdict]:
        standing = ahead.of(stored)
        return [judged(id, standing[id]) if id in standing else undecided for id in stored.target_ids]

    def judged(id: int, standing: dict[int, Decision]) -> Verdict:
        decisions = [decision for by, decision in standing.items() if not who or by == who.id]
        counting = [each for each in decisions if not (without_bulk and each.method == Method.BULK)]
        if decisions and not counting:
            return Verdict((), BULK, "")
        return verdict(counting) if who else judge(id, counting)

    return (free_id(who.name, ()) if who else "gold"), verdicts


def _advice(project: Project, run: runs.Run, progress: Progress) -> Advice | None:
    """What the run has learned, if it learns and has any decisions to learn from."""
    if not (run.learns and run.choice and decided_counts(project)):
        return None
    pool = Pool(project, run.choice)
    deque(pool.gather(Systems(project.lexicon), progress), 0)
    return pool.advice(progress)

"""Loading key files, as a person's labels or an outside system's answers."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from annotator.errors import FileError
from annotator.formats.keys import KeyLine, read_key_lines
from annotator.formats.sources import plain_name
from annotator.lexicon import Lexicon
from annotator.project import runs
from annotator.project.annotators import Annotator, enrol
from annotator.project.decisions import Change, Decision, Method, decisions_in, record
from annotator.project.documents import TargetName, list_documents, source_prefixes, target_names
from annotator.project.file import Project
from annotator.project.packing import Suggestions

_LONG_STRETCH = 10  # lines


@dataclass
class BoundKeys:
    """A key file, matched to the project's targets."""

    path: Path
    keys: dict[int, dict[int, tuple[str, ...]]] = field(default_factory=dict)  # by document and target
    problems: list[str] = field(default_factory=list)  # a message for each line that did not resolve

    def __len__(self) -> int:
        return sum(map(len, self.keys.values()))


def bind(project: Project, path: Path, given: Mapping[Path, int], of_system: bool) -> BoundKeys:
    """Match ids within the sources `given` with the file, or with none given, within the whole project.

    A person's label with an unknown key is left out. A system's stays, to be scored as wrong.
    """
    lines = read_key_lines(path)
    if not lines:
        raise FileError(path, "holds no keys: expected lines of an id and its sense keys")
    namesakes = [id for file, id in given.items() if plain_name(file).lower() == plain_name(path).lower()]
    targets = _targets(project, path, lines, set(namesakes or given.values()))
    lexicon, bound = project.lexicon, BoundKeys(path)
    inventory = f"{lexicon.name} {lexicon.version}"
    refused, foreign, misplaced = set(), 0, []
    matched = [line for line in lines if line.id in targets]
    if not matched:
        where = "the files given with it" if given else "the project"
        raise FileError(path, f"none of its ids, such as {lines[0].id}, is in {where}")
    for number, id, written in matched:
        target, keys = targets[id], tuple(_resolved(key, lexicon) for key in written)
        if unknown := [key for key in keys if project.inventory.find(key) is None]:
            outcome = "it counts as wrong" if of_system else "the label is left out"
            bound.problems.append(f"{path}, line {number}: {inventory} has no key {unknown[0]}, so {outcome}")
            foreign += 1
            if not of_system:
                refused.add(target)
        elif target.lemma.lower().replace(" ", "_") not in (key.partition("%")[0] for key in keys):
            misplaced.append(f"line {number}: {id} is “{target.lemma}”, but its key is {keys[0]}")
        found = bound.keys.setdefault(target.document_id, {})
        found[target.id] = tuple(dict.fromkeys(found.get(target.id, ()) + keys))
    if foreign > len(matched) / 2:
        raise FileError(path, f"most of its keys are not in {inventory}, and inventories cannot be mixed")
    if len(misplaced) > len(matched) / 2:
        raise FileError(
            path, f"belongs to other texts, as most of its keys are other words' ({misplaced[0]})"
        )
    bound.problems += (f"{path}, {problem}. It is kept" for problem in misplaced)
    bound.problems += _stray_lines(path, lines, targets)
    for target in refused:
        del bound.keys[target.document_id][target.id]
    return bound


def _stray_lines(path: Path, lines: Sequence[KeyLine], ids: Container[str]) -> Iterator[str]:
    """A long stretch, as when the file also covers other data sets, gets one message."""
    for is_known, stretch in groupby(lines, lambda line: line.id in ids):
        stray = [] if is_known else list(stretch)
        if len(stray) > _LONG_STRETCH:
            first, last = stray[0], stray[-1]
            yield f"{path}, lines {first.number} to {last.number}: no target has these ids, from {first.id}"
        else:
            yield from (f"{path}, line {line.number}: no target has the id {line.id}" for line in stray)


def _targets(
    project: Project, path: Path, lines: Sequence[KeyLine], sources: set[int]
) -> dict[str, TargetName]:
    """The target of each id. A file may use the sources' own ids, an export's, or ones prefixed as in ALL."""
    documents = list_documents(project)
    names = list(target_names(project, [d for d in documents if not sources or d.source_id in sources]))
    wanted = {line.id for line in lines}
    own = defaultdict(list)
    for name in names:
        if name.name in wanted:
            own[name.name].append(name)
    if len(own) < len(wanted):
        prefixes = source_prefixes(project, documents)
        for before in (
            {d.id: prefixes[d.source_id] for d in documents},
            {d.id: f"{d.collection}." for d in documents},
        ):
            prefixed = [
                (id, name) for name in names if (id := before[name.document_id] + name.name) in wanted
            ]
            if len(found := dict(prefixed)) == len(prefixed) and found.keys() - own.keys():
                return found
    titles = {d.id: d.title for d in documents}
    for line in lines:
        if len(clashing := own.get(line.id, ())) > 1:
            places = " and ".join(titles[name.document_id] for name in clashing[:2])
            remedy = "Give the keys together with the one file that they belong to"
            raise FileError(path, f"the id {line.id} is in both {places}. {remedy}", line.number)
    return {id: found[0] for id, found in own.items()}


def _resolved(key: str, lexicon: Lexicon) -> str:
    """Some tools write a satellite adjective's %5 as %3."""
    satellite = key.replace("%3:", "%5:")
    return satellite if lexicon.find(key) is None and lexicon.find(satellite) is not None else key


def load_labels(project: Project, bound: BoundKeys, name: str, actor: Annotator | None = None) -> int:
    """Record the keys as this annotator's decisions, and count the different ones that they supersede."""
    who = enrol(project, name)
    changes, superseded = [], 0
    for document_id, labels in bound.keys.items():
        standing = decisions_in(project, document_id, list(labels))
        for target_id, keys in labels.items():
            new, old = Decision(keys, Method.IMPORTED), standing.get(target_id, {}).get(who.id)
            if not old or old.label != new.label:
                changes.append(Change(document_id, target_id, who.id, new))
                superseded += old is not None
    if changes:
        record(project, actor or who, changes)
    return superseded


def load_answers(project: Project, bound: BoundKeys, name: str) -> None:
    """Store the keys as an outside system's, beside any that it already has for other targets."""
    run = runs.register(project, " ".join(name.split()))
    packed = {}
    for document_id, answers in bound.keys.items():
        if old := runs.suggestions_in(project, document_id).get(run.label):
            targets = old.targets.tolist()
            answers = dict(zip(targets, old.answers(targets), strict=True)) | answers
        packed[document_id] = "", Suggestions.from_answers(answers).pack()
    runs.store(project, run, packed)

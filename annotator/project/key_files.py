"""Matching key files and tables of labels to a project's targets."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from annotator.corpus import CONTENT_POS, Word
from annotator.errors import FileError
from annotator.formats.keys import KeyLine, read_key_lines, without_item
from annotator.formats.sources import plain_name
from annotator.formats.verdicts import read_verdicts
from annotator.lexicon import Lexicon
from annotator.lexicon.plain import qualified
from annotator.project import reasons, runs
from annotator.project.annotators import Annotator, enrol
from annotator.project.batches import target_words
from annotator.project.decisions import NO_SENSE, Change, Decision, decisions_in, record
from annotator.project.documents import Spot, TargetName, list_documents, source_prefixes, target_names
from annotator.project.file import Project
from annotator.project.packing import Suggestions

_LONG_STRETCH = 10  # lines
_POSITION = re.compile(r"\((a|p|ip)\)(?=:)")


@dataclass
class BoundKeys:
    """A file's labels, matched to the project's targets."""

    labels: dict[str, dict[Spot, Decision]] = field(default_factory=dict)  # by their owner's name
    problems: list[str] = field(default_factory=list)  # a message for each line that did not resolve


def bind(project: Project, path: Path, given: Mapping[Path, int], owner: str, of_system: bool) -> BoundKeys:
    """Match ids within the sources `given` with the file, or with none given, within the whole project.

    The labels are `owner`'s unless the file names their annotators.
    A person's label with an unknown key is left out. A system's stays, to be scored as wrong.
    """
    rows = read_verdicts(path)
    lines = read_key_lines(path) if rows is None else rows
    if not any(line.keys or line.flags for line in lines):
        raise FileError(path, "holds no keys: expected lines of an id and its sense keys")
    namesakes = [id for file, id in given.items() if plain_name(file).lower() == plain_name(path).lower()]
    sources = set(namesakes or given.values())
    targets = _targets(project, path, lines, sources)
    if not targets and rows is None:
        own = [line for line in map(without_item, lines) if line.keys]
        if targets := _targets(project, path, own, sources):
            lines = own
    words = target_words(project, [target.id for target in targets.values()])
    matched = [_resolved(x, words[targets[x.id].id][1], project.lexicon) for x in lines if x.id in targets]
    if not matched:
        where = "the files given with it" if given else "the project"
        raise FileError(path, f"none of its ids, such as {lines[0].id}, is in {where}")
    bound = BoundKeys(problems=_key_problems(project, path, matched, targets, of_system))
    bound.problems += _row_problems(path, matched)
    bound.problems += _stray_lines(path, lines, targets)
    for name, by_target in _by_owner(matched, owner).items():
        labels = bound.labels[name] = {}
        for id, said in by_target.items():
            keys = tuple(dict.fromkeys(key for line in said for key in line.keys))
            flags = "; ".join(dict.fromkeys(line.flags for line in said if line.flags))
            note = "; ".join(dict.fromkeys(line.note for line in said if line.note))
            decision = reasons.imported(keys, flags, note)
            if decision.senses if of_system else None not in map(project.inventory.find, decision.senses):
                labels[Spot(targets[id].document_id, targets[id].id)] = decision
    return bound


def _by_owner(lines: Sequence[KeyLine], owner: str) -> dict[str, dict[str, list[KeyLine]]]:
    """The lines that give a label, by owner and id. Letter case does not make another person."""
    names: dict[str, str] = {}
    found: dict[str, dict[str, list[KeyLine]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        name = owner if line.annotator is None else line.annotator
        if name and (line.keys or line.flags):
            found[names.setdefault(name.casefold(), name)][line.id].append(line)
    return found


def _key_problems(
    project: Project, path: Path, lines: Sequence[KeyLine], targets: Mapping[str, TargetName], of_system: bool
) -> list[str]:
    """Keys that are unknown, or another word's. A file that mostly has such keys is refused."""
    inventory, name = project.inventory, project.lexicon.title
    lines = [line for line in lines if line.keys]
    foreign, misplaced = [], []
    for number, id, keys, *_ in lines:
        senses, lemma = [inventory.find(key) for key in keys], targets[id].lemma
        if None in senses:
            outcome = "it counts as wrong" if of_system else "the label is left out"
            foreign.append(
                f"{path}, line {number}: {name} has no key {keys[senses.index(None)]}, so {outcome}"
            )
        elif Word.of(lemma, "").lemma not in (inventory.word(s).lemma for s in senses if s is not None):
            misplaced.append(f"line {number}: {id} is “{lemma}”, but its key is {keys[0]}")
    if len(foreign) > len(lines) / 2:
        raise FileError(path, f"most of its keys are not in {name}, and inventories cannot be mixed")
    if len(misplaced) > len(lines) / 2:
        raise FileError(
            path, f"belongs to other texts, as most of its keys are other words' ({misplaced[0]})"
        )
    return foreign + [f"{path}, {problem}. It is kept" for problem in misplaced]


def _row_problems(path: Path, lines: Sequence[KeyLine]) -> Iterator[str]:
    """What a file leaves open. Lines of a kind get one message."""
    kinds = defaultdict(list)
    for line in lines:
        if not line.keys and not line.flags:
            kinds["an id with no sense, so no label"].append(line.number)
        elif line.annotator == "":
            kinds["no annotator, so the label is left out"].append(line.number)
        elif line.flags and line.keys and (flag := reasons.flag_for(line.flags)):
            kinds[f"flagged “{flag}”, so the senses are only in the note"].append(line.number)
        elif not line.keys and not reasons.flag_for(line.flags):
            kinds[f"the unknown flag “{' '.join(line.flags.split())}” counts as “{NO_SENSE}”"].append(
                line.number
            )
    for problem, numbers in kinds.items():
        more = f" and {len(numbers) - _LONG_STRETCH:,} more" * (len(numbers) > _LONG_STRETCH)
        listed = ", ".join(map(str, numbers[:_LONG_STRETCH]))
        yield f"{path}, line{'s' * (len(numbers) > 1)} {listed}{more}: {problem}"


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


def _resolved(line: KeyLine, word: Word, lexicon: Lexicon) -> KeyLine:
    """Some people write a reason in place of a sense."""
    keys = tuple(resolved(key, word, lexicon) for key in line.keys)
    written = " ".join(keys)
    is_wording = line.annotator and not re.search(r"[\d%]", written) and lexicon.find(written) is None
    if is_wording and reasons.flag_for(written):
        return line._replace(keys=(), flags="; ".join(filter(None, [written, line.flags])))
    return line._replace(keys=keys)


def resolved(key: str, word: Word, lexicon: Lexicon) -> str:
    """As the lexicon has it. Words may share an id. A satellite adjective may have %3 for %5, and its
    head word a mark of position, as in SemCor's each%5:00:00:all(a):00."""
    spellings = [key] if lexicon.is_default or word.pos not in CONTENT_POS else [qualified(word, key), key]
    if "%" in key and lexicon.find(key) is None:
        plain = _POSITION.sub("", key.lower())
        spellings += plain, plain.replace("%3:", "%5:")
    return next((each for each in spellings if lexicon.find(each) is not None), key)


def _by_document(labels: Mapping[Spot, Decision]) -> dict[int, dict[int, Decision]]:
    found: dict[int, dict[int, Decision]] = defaultdict(dict)
    for (document_id, target_id), decision in labels.items():
        found[document_id][target_id] = decision
    return found


def load_labels(
    project: Project, labels: Mapping[Spot, Decision], name: str, actor: Annotator | None, supersede: bool
) -> int:
    """Record them as this annotator's decisions, and count the different ones that they meet."""
    who = enrol(project, name)
    changes, different = [], 0
    for document_id, decisions in _by_document(labels).items():
        standing = decisions_in(project, document_id, list(decisions))
        for target_id, new in decisions.items():
            old = standing.get(target_id, {}).get(who.id)
            if not old or (supersede and (old.label != new.label or new.note not in ("", old.note))):
                changes.append(Change(document_id, target_id, who.id, new))
            different += old is not None and old.label != new.label
    if changes:
        record(project, actor or who, changes)
    return different


def load_answers(project: Project, labels: Mapping[Spot, Decision], name: str) -> None:
    """Store them as an outside system's, beside any that it already has for other targets."""
    run = runs.register(project, " ".join(name.split()))
    packed = {}
    for document_id, decisions in _by_document(labels).items():
        answers = {target_id: decision.senses for target_id, decision in decisions.items()}
        if old := runs.suggestions_in(project, document_id).get(run.label):
            targets = old.targets.tolist()
            answers = dict(zip(targets, old.answers(targets), strict=True)) | answers
        packed[document_id] = "", Suggestions.from_answers(answers).pack()
    runs.store(project, run, packed)

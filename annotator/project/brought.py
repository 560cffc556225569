"""The labels that documents bring in their own files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import Document
from annotator.errors import FileError
from annotator.formats import senseval
from annotator.formats.finding import find, read_entries
from annotator.formats.labelled import LABELLED_BY
from annotator.formats.sources import plain_name
from annotator.lexicon import Lexicon, add_sample, open_lexicon
from annotator.progress import Progress, tracked
from annotator.project.batches import load_metadata, target_words
from annotator.project.decisions import NAME, NO_SENSE, Decision, Method
from annotator.project.documents import Spot
from annotator.project.file import Project
from annotator.project.key_files import resolved
from annotator.wording import counted

_SENSEVAL_FLAGS = {"U": NO_SENSE, "P": NAME}  # unassignable, proper name
_KNOWN = 0.98  # of a sample's senses, if they are WordNet 3.0's and not those of another version
_LISTED = 10


class Brought(NamedTuple):
    labels: dict[str, dict[Spot, Decision]]  # by whom their files say that they are of, if anyone
    problems: list[str]


def resolve(
    project: Project, files: Mapping[Path, Mapping[Spot, tuple[str, ...]]], progress: Progress
) -> Brought:
    """A label with an unknown key is left out, and so are all of a file that mostly has such labels."""
    documents = list({spot.document_id for labels in files.values() for spot in labels})
    metadata = dict(zip(documents, load_metadata(project, documents), strict=True))
    brought, title = Brought(defaultdict(dict), []), project.lexicon.title
    for path, labels in tracked(list(files.items()), "Loading labels", progress):
        words = target_words(project, [spot.target_id for spot in labels])
        known, unknown = {}, []
        for spot, written in labels.items():
            name, word = words[spot.target_id]
            keys = [resolved(key, word, project.lexicon) for key in written]
            senses = tuple(dict.fromkeys(key for key in keys if project.inventory.find(key) is not None))
            others = [key for key in keys if key not in senses]
            if foreign := [key for key in others if key not in _SENSEVAL_FLAGS]:
                unknown.append(f"{name} {foreign[0]}")
            else:
                flag = None if senses else _SENSEVAL_FLAGS[others[0]]
                known[spot] = Decision(senses, Method.IMPORTED, flag, " ".join(others))
        if len(unknown) > len(labels) / 2:
            brought.problems.append(
                f"{path}: its labels are left out, as most are not in {title} ({unknown[0]}). "
                "To keep them, make a new project of it with: annotator import"
            )
            continue
        for at in range(0, len(unknown), _LISTED):
            some = unknown[at : at + _LISTED]
            cause = f"{counted(len(some), 'label')} left out, for a key that is not in {title}"
            brought.problems.append(f"{path}: {cause}: {', '.join(some)}")
        for spot, decision in known.items():
            brought.labels[metadata[spot.document_id].get(LABELLED_BY, "")][spot] = decision
    return brought


def sample_lexicon(paths: list[Path], progress: Progress) -> Lexicon | None:
    """The inventory for a new project of these files, if they are lexical samples with their own senses."""
    documents = list(_samples(paths, progress))
    keys = {key for document in documents for senses in document.labels.values() for key in senses}
    if not keys:
        return None
    if any("%" in key for key in keys):
        wordnet = open_lexicon(progress)
        words = {k: d.targets[0].word for d in documents for senses in d.labels.values() for k in senses}
        known = sum(
            wordnet.find(resolved(k, w, wordnet)) is not None or ":own" in k for k, w in words.items()
        )
        if known >= _KNOWN * len(keys):
            return None
    return add_sample(plain_name(paths[0].resolve()), documents)


def _samples(paths: list[Path], progress: Progress) -> Iterator[Document]:
    """Up to the first file of another kind. The import itself says what is wrong with a bad file."""
    entries = find(paths).entries
    for done, source in enumerate(read_entries(entries)):
        progress("Looking for the sample's senses", done / len(entries))
        if isinstance(source, FileError):
            continue
        if source.format.mark != senseval.MARK:
            return
        try:
            documents = list(senseval.read_senseval(source.data, source.path))
        except FileError:
            continue
        for document in documents:
            labels = {
                id: tuple(k for k in keys if k not in _SENSEVAL_FLAGS) for id, keys in document.labels.items()
            }
            yield replace(document, labels=labels)

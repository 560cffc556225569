"""A small corpus, and what annotators do to it."""

import shutil

from annotator.formats.headwords import Headword
from annotator.project.annotators import enrol
from annotator.project.decisions import WITHDRAWAL, Change, Decision, record
from annotator.project.documents import list_documents, load_targets
from annotator.project.file import Project
from annotator.project.sampling import Draw, sample
from annotator.project.tasks import Terms
from tests.samples import GAMBLING_BANK, MONEY_BANK, RIVER_BANK

BANK = [Headword("bank")]
MONEY, RIVER, GAMBLING = (Decision((key,), "blind") for key in (MONEY_BANK, RIVER_BANK, GAMBLING_BANK))


def corpus(documents=6, sentences=3):
    """Raganato XML in two collections. Every document opens with the same sentence."""
    lines = ["<corpus>"]
    for d in range(documents):
        name = f"{['money', 'water'][d % 2]}.d{d:03}"
        lines.append(f'<text id="{name}">')
        for s in range(sentences):
            words = [("bank", "NOUN"), ("interest", "NOUN"), ("rate", "NOUN")]
            lines += f'<sentence id="{name}.s{s}">', f"<wf>{f'mark{d}x{s}' if s else 'The'}</wf>"
            lines += (
                f'<instance id="{name}.s{s}.t{t}" lemma="{lemma}" pos="{pos}">{lemma}</instance>'
                for t, (lemma, pos) in enumerate(words)
            )
            lines.append("</sentence>")
        lines.append("</text>")
    return "\n".join([*lines, "</corpus>"])


def banks(project, name="banks", terms=None, **draw):
    return sample(project, name, terms or Terms(), Draw(BANK, **draw)).task


def spots(project, lemma="bank"):
    """By the target's id in files."""
    return {
        target.id: (info.id, id)
        for info in list_documents(project)
        for id, target in load_targets(project, info.id).items()
        if lemma in (None, target.lemma)
    }


def decide(project, name, labels):
    """`labels` are by the target's id in files; None withdraws."""
    who, places = enrol(project, name), spots(project, None)
    record(project, who, [Change(*places[id], who.id, label or WITHDRAWAL) for id, label in labels.items()])


def copy_of(project, path):
    shutil.copy(project.path, path)
    return Project(path, project.lexicon)

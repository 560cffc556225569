"""Add today's format to the fixtures, just before it is released: python -m tests.project.released.make

The project uses whatever the format can hold. Its exports are kept beside it, to compare later ones with.
"""

import shutil
import tempfile
from pathlib import Path

from annotator.choice import Choice
from annotator.corpus import Word
from annotator.formats.headwords import Headword
from annotator.lexicon import open_lexicon
from annotator.project import own_senses, shelving, targets
from annotator.project.annotators import Exposure, Place, adjudicator, enrol, save_place
from annotator.project.decisions import NO_SENSE, WITHDRAWAL, Change, Decision, Method, Step, record
from annotator.project.documents import list_documents
from annotator.project.exporting import export
from annotator.project.file import FORMAT, Project
from annotator.project.handouts import hand_out
from annotator.project.loading import Owner, load_files
from annotator.project.merging import merge
from annotator.project.sampling import Draw, sample
from annotator.project.scope import set_headwords
from annotator.project.suggesting import suggest
from annotator.project.tasks import Terms, items_of, named_task
from annotator.project.undoing import undo
from tests.samples import CELLS, GOLD, LOANS, MONEY_BANK, RIVER_BANK, RIVERS, STORY, XML, stored

_FILES = {"small.data.xml": XML, "story.txt": f"\U0001f600 {STORY}", "cells.txt": CELLS, "rivers.txt": RIVERS}


def fill(project: Project, folder: Path) -> None:
    for name, text in (_FILES | {"small.key.txt": GOLD, "outside.key.txt": GOLD}).items():
        (folder / name).write_text(text, encoding="utf-8")
    keys = {folder / "small.key.txt": Owner("sample"), folder / "outside.key.txt": Owner("outside", True)}
    load_files(project, [folder / name for name in _FILES], keys)
    tester, second = enrol(project, "tester"), enrol(project, "second tester")

    def perform(step, who=tester):
        record(project, who, step.changes, step.edits)

    def find(lemma):
        pairs = ((d, id) for d in stored(project)[2:] for id in d.target_ids)
        return next((d, id) for d, id in pairs if d.target(id).lemma == lemma)

    def decide(lemma, decision, who=tester):
        document, id = find(lemma)
        perform(Step([Change(document.id, id, who.id, decision)], []), who)

    def add_sense(lemma, gloss):
        added = own_senses.add(project, lemma, "NOUN", own_senses.Entry(gloss, [f"a {lemma}"], MONEY_BANK))
        perform(added.step)
        return added.key

    decide("bank", Decision((MONEY_BANK,), Method.ACCEPTED, None, "a “note”", "ppr", MONEY_BANK, 0.75, True))
    decide("bank", Decision((MONEY_BANK,), Method.BLIND), second)
    decide("loan", Decision((), Method.BLIND, NO_SENSE))
    decide("walk", Decision((), Method.BLIND, NO_SENSE))
    decide("walk", WITHDRAWAL)
    decide("biomarker", Decision((add_sense("biomarker", "a measurable sign of disease"),), Method.CHOSEN))
    add_sense("bank", "a store of tissue")
    perform(own_senses.retire(list(project.inventory.own.values())[-1]))
    perform(targets.split(project, *find("interest_rate")))
    document, id = find("raise")
    perform(targets.change_word(project, document.id, id, Word("raise", "NOUN")))
    document, id = find("plant")
    perform(targets.remove(project, document.id, [id]))
    perform(shelving.refile(list_documents(project)[2:3], "news", "A story"))
    perform(shelving.remove(list_documents(project)[-1:]))
    words = "bank", "biomarker", "loan", "money", "rate", "river"
    perform(set_headwords([Headword("lend", "VERB", 3), *(Headword(word, None, None) for word in words)]))
    _work_as_a_team(project, folder)
    for system in ("ppr", "combined"):
        list(suggest(project, Choice(system)))
    Exposure(project, tester).record("suggestions", [3])
    save_place(project, tester, Place(3, find("loan")[1], "ppr"))
    decide("bank", Decision((RIVER_BANK,), Method.CORRECTED))
    undo(project, tester)  # left for the tests to redo


def _work_as_a_team(project: Project, folder: Path) -> None:
    """A task on a table's row, whose files come back with a dispute and a conflict; then a ruling."""
    (folder / "rows.csv").write_text(
        f"title,text,year\nLoans,{LOANS.splitlines()[0]},1987\n", encoding="utf-8"
    )
    load_files(project, [folder / "rows.csv"], {})
    draw = Draw([Headword("bank", "NOUN", None)], ["Loans"])
    task = sample(project, "banks", Terms("Choose one sense."), draw).task
    handed = hand_out(project, task, ["third tester", "fourth tester"], folder)
    for each, sense, lemma in zip(handed, (MONEY_BANK, RIVER_BANK), ("money", "river"), strict=True):
        with Project(each.path, project.lexicon) as file:
            who, made = enrol(file, each.who.name), Decision((sense,), Method.BLIND)
            (one, document), (other, _), *_ = items_of(file, named_task(file, task.name)).items()
            step = targets.change_word(file, document, other, Word(lemma, "NOUN"))
            record(file, who, [Change(document, one, who.id, made)], step.edits)
    merge(project, [each.path for each in handed])
    judge, (id, document) = adjudicator(project, "tester"), next(iter(items_of(project, task).items()))
    Exposure(project, judge).record_targets("labels", [id])
    record(project, judge, [Change(document, id, judge.id, Decision((MONEY_BANK,), Method.ADJUDICATED))])


def main() -> None:
    name = f"format-{FORMAT}"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        with Project.create(folder / f"{name}.senses", open_lexicon()) as project:
            fill(project, folder)
            exported = export(project, folder / name).files[:2]
        for file in (project.path, *exported):
            print(shutil.copy(file, Path(__file__).parent))


if __name__ == "__main__":
    main()

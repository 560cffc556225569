from itertools import count

import pytest

from annotator.errors import Cancelled
from annotator.project import decisions, edits
from annotator.project.decisions import record
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.tables import target
from annotator.project.undoing import redo, undo
from tests.faults import Job, changes
from tests.samples import MONEY_BANK


@pytest.mark.parametrize("cut", [undo, redo])
def test_undo_clears_an_undo_or_redo_that_was_cut_short(tmp_path, lexicon, monkeypatch, cut):
    for module in (decisions, edits):
        monkeypatch.setattr(module, "PAGE", 40)
    job = Job(tmp_path / "job", lexicon)
    who, before = job.who, job.state(job.start)
    with Project(job.start, lexicon) as project:
        made = changes(who, range(1, 12), None) + changes(who, range(12, 15), MONEY_BANK)
        record(project, who, made, [Edit.of(target, id, removed=True) for id in range(1, 6)])
        for pieces in (1, 2, 3):
            if cut is redo:
                undo(project, who)
            passed = count(1)

            def give_way(passed=passed, pieces=pieces):
                if next(passed) == pieces:
                    project._connection.commit()
                    raise Cancelled

            with pytest.MonkeyPatch.context() as patch, pytest.raises(Cancelled):
                patch.setattr(project, "give_way", give_way)
                cut(project, who)
            undo(project, who)
            assert job.state(job.start) == before
            redo(project, who)

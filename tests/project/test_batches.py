from annotator.project import batches
from annotator.project.annotators import enrol
from annotator.project.decisions import Change, Decision, decisions_in, record
from annotator.project.documents import list_documents
from annotator.project.importing import import_files
from annotator.project.tables import target
from tests.samples import LOANS, MONEY_BANK, RIVERS, stored


def test_batches_give_what_single_reads_give(project, write):
    texts = LOANS * 40, RIVERS, "Of the.", LOANS, LOANS * 15, LOANS * 14
    import_files(project, [write(f"{at}.txt", text) for at, text in enumerate(texts)])
    with project.writing() as db:  # as edits leave them: out of order, or removed
        first, second = db.scalars(target.select().filter_by(document_id=2)).all()[:2]
        db.execute(target.update().filter_by(id=first).values(tokens="15 16"))
        db.execute(target.update().filter_by(id=second).values(removed=True))
    singly = stored(project)
    for who in (enrol(project, "Ann"), enrol(project, "Bo")):
        label = Decision((MONEY_BANK,), "blind")
        record(project, who, [Change(one.id, id, who.id, label) for one in singly for id in one.target_ids])

    assert list(batches.stream_documents(project, list_documents(project))) == singly
    ahead = batches.ReadAhead(project)
    assert len(singly[0].target_ids) * 2 > batches.PAGE
    for one in singly:
        assert ahead.of(one) == decisions_in(project, one.id, one.target_ids)

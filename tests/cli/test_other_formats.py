from annotator.choice import Choice, is_labelled
from annotator.progress import silent
from tests.documents import zipped
from tests.samples import MONEY_BANK, STORY

FILES = {"news/a.html": f"<p>{STORY}", "news/b.csv": "id,text\nrow7,The bank closed.\n", "README": "A dog."}


def test_tag_reads_archives_tables_and_pages(annotator, write):
    lines = annotator("tag", write("news.zip", zipped(FILES)), "--system", "first-sense").splitlines()
    assert {line.partition(".")[0] for line in lines} == {"a", "row7"}


def test_a_corpus_may_be_in_any_format(lexicon, write):
    raw = write("news.zip", zipped(FILES))
    labelled = write("a.conllu", f"1\tbank\tbank\tNOUN\t_\t_\t_\t_\t_\tSense={MONEY_BANK}\n")
    assert is_labelled(labelled) and not is_labelled(raw)
    stories = Choice("predominant", corpus=raw).setup(lexicon).corpus.read(silent)
    assert [document.id for document, _ in stories] == ["a", "row7"]
    [(_, labels)] = Choice("knn", corpus=labelled).setup(lexicon).corpus.read(silent)
    assert list(labels.values()) == [(MONEY_BANK,)]

from pathlib import Path

from annotator.project.file import Project
from tests.team import MONEY, RIVER, corpus, decide, spots


def test_from_a_sample_to_a_release(annotator, write, lexicon):
    annotator("import", "w.senses", write("texts.data.xml", corpus()))
    assert "no suggestions yet" in annotator("words", "w.senses", "--sort", "stray", fails=True)
    annotator("suggest", "w.senses", "--system", "ppr")
    assert annotator("words", "w.senses", "--least", "5").splitlines()[1].startswith("bank\tnoun\t18\t10\t")
    rules = write("rules.txt", "Café rules\r\n".encode("utf-16"))
    sample = "sample", "w.senses", "banks", "--words", write("words.csv", "word;pos\nBank;noun\n")
    assert "Added 4 items" in annotator(*sample, "--per-word", "2", "--guidelines", rules)
    assert "--top-up" in annotator(*sample, fails=True)
    assert "which has 18" in annotator(*sample, "--top-up")

    files = annotator("handout", "w.senses", "banks", "A", "B", "C", "--folder", "out").split()
    for path, name, label in zip(files, "ABC", [MONEY, MONEY, RIVER], strict=True):
        with Project(Path(path), lexicon) as file:
            decide(file, name, dict.fromkeys(spots(file), label))
    assert "18 decisions by C" in annotator("merge", "w.senses", *files, "--dry-run")
    assert "not merged" in annotator("publish", "w.senses", "banks", "release", fails=True)
    annotator("merge", "w.senses", *files)
    assert annotator("merge", "w.senses", *files).count("nothing new") == 3
    assert "18 disputed.\n  A: 18 of 18 labelled" in annotator("tasks", "w.senses")
    assert "settles 18 disputes" in annotator("vote", "w.senses", "--task", "banks")
    assert "A and B" in annotator("report", "w.senses", "--task", "BANKS", "--csv", "r.csv")
    annotator("publish", "w.senses", "banks", "release")
    assert "Café rules" in Path("release/DATASHEET.md").read_text("utf-8")
    assert "F1=\t100.0%" in annotator("score", "release/banks.gold.key.txt", "release/annotators/A.key.txt")
    assert "has been handed out" in annotator("tasks", "w.senses", "banks", "--delete", fails=True)
    assert "has no task “rivers”. It has: banks" in annotator(
        "handout", "w.senses", "rivers", "A", fails=True
    )

"""Rebuild the encoder's weights: python -m annotator.training.encoder SEMCOR MASC WORK"""

import argparse
import logging
import sys
from pathlib import Path

import numpy as np
import torch

from annotator.errors import AnnotatorError
from annotator.formats.semcor import read_semcor
from annotator.lexicon import Lexicon, open_lexicon
from annotator.systems.network import FOLDER
from annotator.systems.windows import WIDTH, definition
from annotator.training.encoder.course import kept
from annotator.training.encoder.export import export
from annotator.training.encoder.lessons import Preparer, Text
from annotator.training.encoder.reading import Reader, cutter_for, read_all
from annotator.training.encoder.student import Marked, Student, mark, train_student
from annotator.training.encoder.teacher import MODEL, Teacher, train_teacher
from annotator.training.encoder.unlabelled import definitions, with_every_target
from annotator.training.examples import is_held_out
from annotator.training.masc import read_masc

DEFINITIONS = 50_000  # that the student reads
PASSES = 4


def _embedded_definitions(lexicon: Lexicon) -> torch.Tensor:
    cutter = cutter_for(MODEL)
    windows = [cutter.whole(definition(lexicon, synset)) for synset in range(lexicon.synset_total)]
    return torch.cat(read_all(Reader(MODEL).bfloat16(), windows))


def _with_targets(texts: list[Text]) -> list[Text]:
    return [text for text in texts if text.document.targets]


def rebuild(lexicon: Lexicon, semcor_path: Path, masc_path: Path, work: Path, passes: int) -> Student:
    """Whatever an earlier run left in `work` is not made again."""
    torch.manual_seed(0)
    work.mkdir(parents=True, exist_ok=True)
    preparer = Preparer(lexicon)
    documents = [
        (document, labels) for document, labels in read_semcor(semcor_path) if not is_held_out(document)
    ]
    masc = [with_every_target(document, lexicon) for document in read_masc(masc_path)]
    semcor = [preparer.labelled(*each) for each in documents]
    examples, synonyms = (_with_targets(list(preparer.examples(changed))) for changed in (False, True))

    teacher = Teacher(lexicon, kept(work / "definitions.pt", lambda: _embedded_definitions(lexicon)))
    train_teacher(teacher, semcor, examples, synonyms, work / "teacher.pt")

    def marked(name: str, texts: list[Text], width: int) -> list[Marked]:
        return list(map(Marked, texts, kept(work / f"{name}.pt", lambda: mark(teacher, texts, width))))

    running = [preparer.labelled(document, labels, every_target=True) for document, labels in documents]
    running += _with_targets([preparer.text(document, {}) for document in masc])
    chosen = np.random.default_rng(0).permutation(lexicon.synset_total)[:DEFINITIONS]
    pages, defined = zip(*definitions(lexicon, chosen), strict=True)
    defining = marked("defining", [preparer.text(page, {}) for page in pages], 1)
    phrases = [each._replace(defined=synsets) for each, synsets in zip(defining, defined, strict=True)]
    phrases += marked("examples", examples + synonyms, 1)

    student = Student(lexicon, teacher.senses.table())
    train_student(student, marked("running", running, WIDTH), phrases, passes, work / "student.pt")
    return student


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m annotator.training.encoder", description=__doc__)
    parser.add_argument("semcor", type=Path, help="SemCor in NLTK's layout: a folder or the zip file")
    parser.add_argument("masc", type=Path, help="NLTK's masc_tagged: a folder or the zip file")
    parser.add_argument("work", type=Path, help="a folder for checkpoints, from which a stopped run resumes")
    parser.add_argument("--passes", type=int, default=PASSES, help="of the student (default: %(default)s)")
    parser.add_argument("--output", type=Path, default=FOLDER, help="where to write (default: %(default)s)")
    given = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("annotator").setLevel(logging.INFO)
    try:
        export(rebuild(open_lexicon(), given.semcor, given.masc, given.work, given.passes), given.output)
    except AnnotatorError as error:
        sys.exit(str(error))
    print(given.output)


if __name__ == "__main__":
    main()

"""The student: the small transformer that ships, trained to give the teacher's vectors and answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import kl_div, normalize

from annotator.lexicon import Lexicon
from annotator.systems.encoder import SCALE
from annotator.systems.ragged import Ints
from annotator.systems.vectors import SIZE
from annotator.systems.windows import WIDTH, Window
from annotator.training.encoder import teacher
from annotator.training.encoder.course import Step, steps_of, train
from annotator.training.encoder.lessons import Candidates, Lesson, Text, lessons
from annotator.training.encoder.reading import Reader, cutter_for, read_all

MODEL = "sentence-transformers/all-MiniLM-L12-v2"
TEMPERATURE = 2
LABELS = 0.3  # the weight of a right answer, against 1 for the teacher's probabilities
VECTORS = 2.0  # and that of the cosine with the teacher's vector
DEFINITIONS = 2.0  # and that of a definition's cosine with its synset's vector


class Marked(NamedTuple):
    """A text with the teacher's vector for each target."""

    text: Text
    vectors: torch.Tensor
    defined: Ints | None = None  # the synset that each sentence defines


def mark(model: teacher.Teacher, texts: Sequence[Text], width: int) -> list[torch.Tensor]:
    cutter = cutter_for(teacher.MODEL)
    windows = [list(cutter.windows(text.document, width)) for text in texts]
    vectors = iter(read_all(model, [window for own in windows for window in own]))
    return [
        torch.cat([next(vectors) for _ in own])[np.argsort(np.concatenate([w.targets for w in own]))]
        for own in windows
    ]


class Student(torch.nn.Module):
    def __init__(self, lexicon: Lexicon, senses: torch.Tensor) -> None:
        super().__init__()
        self.lexicon, self.senses = lexicon, senses
        self.reader = Reader(MODEL)
        self.target_head = torch.nn.Linear(self.reader.width, SIZE)
        self.definition_head = torch.nn.Linear(self.reader.width, SIZE)

    def forward(self, windows: Sequence[Window]) -> torch.Tensor:
        return normalize(self.target_head(self.reader(windows)).float())

    def loss(self, batch: Sequence[tuple[Marked, Lesson]]) -> torch.Tensor:
        windows = [_with_whole(lesson.window) for _, lesson in batch]
        with torch.autocast("cpu"):
            read = self.reader(windows)
        is_whole = torch.from_numpy(np.concatenate([window.targets < 0 for window in windows]))
        vectors = normalize(self.target_head(read[~is_whole]))
        taught = torch.cat([marked.vectors[lesson.window.targets] for marked, lesson in batch]).float()

        candidates = Candidates.of(self.lexicon, [lesson for _, lesson in batch])
        synsets, columns = np.unique(candidates.synsets, return_inverse=True)
        present, right, priors, weights = map(torch.from_numpy, candidates[1:])
        own, teachers = (
            (SCALE * each @ self.senses[synsets].T).gather(1, torch.from_numpy(columns)) - 1e4 * (1 - present)
            for each in (vectors, taught)
        )
        soft = [((logits + priors / 2) / TEMPERATURE).log_softmax(1) for logits in (own, teachers)]
        losses = (
            TEMPERATURE**2 * kl_div(*soft, reduction="none", log_target=True).sum(1)
            + LABELS * teacher.label_loss(own + priors, right) * right.amax(1)
            + VECTORS * (1 - (vectors * taught).sum(1))
        )

        defined = torch.tensor([_defined(marked, lesson.window) for marked, lesson in batch])
        cosines = (normalize(self.definition_head(read[is_whole])) * self.senses[defined]).sum(1)
        return (losses * weights).sum() + DEFINITIONS * ((1 - cosines) * (defined >= 0)).sum()


def _with_whole(window: Window) -> Window:
    """With the whole window as one more target, numbered -1."""
    pieces, targets, starts, places = window
    places = np.append(places, np.arange(len(pieces)))
    return Window(pieces, np.append(targets, -1), np.append(starts, len(places)), places)


def _defined(marked: Marked, window: Window) -> int:
    if marked.defined is None:
        return -1
    document = marked.text.document
    token = document.targets[window.targets[0]].tokens[0]
    return int(marked.defined[sum(sentence.stop <= token for sentence in document.sentences)])


def train_student(
    student: Student, running: list[Marked], phrases: list[Marked], passes: int, checkpoint: Path
) -> None:
    """Each pass reads all the running text, in windows of another width, and half of the rest."""
    cutter, random = cutter_for(MODEL), np.random.default_rng(0)
    steps: list[Step] = []
    for turn in range(passes):
        width = (WIDTH, 1, 72, 1)[(passes - 1 - turn) % 4]
        course = [
            (marked, lesson)
            for texts, own_width in ((running, width), (phrases[turn % 2 :: 2], 1))
            for marked in texts
            for lesson in lessons([marked.text], cutter, own_width)
        ]
        steps += steps_of(course, [lesson.window for _, lesson in course], student.loss, 900, random)
    heads = [*student.target_head.parameters(), *student.definition_head.parameters()]
    groups = [{"params": student.reader.parameters(), "lr": 2.5e-4}, {"params": heads, "lr": 1e-3}]
    train(student, [torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)], steps, checkpoint)

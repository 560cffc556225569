"""The teacher: a transformer too large to ship, fine-tuned to point each target at its sense's vector."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import normalize

from annotator.lexicon import Lexicon
from annotator.systems.encoder import SCALE
from annotator.systems.vectors import SIZE
from annotator.systems.windows import WIDTH, Window
from annotator.training.encoder.course import Step, steps_of, train
from annotator.training.encoder.lessons import Candidates, Lesson, Text, lessons
from annotator.training.encoder.reading import Reader, cutter_for
from annotator.training.encoder.senses import Senses
from annotator.training.examples import has_all_words

MODEL = "sentence-transformers/all-mpnet-base-v2"
FROZEN_LAYERS = 4
OTHER_WORDS = 0.1  # the weight of telling a target's sense from those of the other words in its batch


class Teacher(torch.nn.Module):
    def __init__(self, lexicon: Lexicon, definitions: torch.Tensor) -> None:
        super().__init__()
        self.lexicon = lexicon
        self.reader = Reader(MODEL, dropout=0.1)
        self.senses = Senses(lexicon, definitions)
        self.head = torch.nn.Linear(self.reader.width, SIZE)
        self.head.weight.data = torch.eye(SIZE, self.reader.width)

    def forward(self, windows: Sequence[Window]) -> torch.Tensor:
        return normalize(self.head(self.senses.rotated(self.reader(windows))).float())

    def loss(self, batch: Sequence[Lesson]) -> torch.Tensor:
        candidates = Candidates.of(self.lexicon, batch)
        synsets, columns = np.unique(candidates.synsets, return_inverse=True)
        present, right, priors, weights = map(torch.from_numpy, candidates[1:])
        with torch.autocast("cpu"):
            targets, senses = self([lesson.window for lesson in batch]), self.senses(synsets)
        logits = SCALE * targets @ senses.T
        own = logits.gather(1, torch.from_numpy(columns))
        among_all = logits.logsumexp(1) - (own + (right + 1e-30).log()).logsumexp(1)
        losses = label_loss(own + priors + present.log(), right) + OTHER_WORDS * among_all
        return (losses * weights * right.amax(1)).sum()


def label_loss(logits: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    """For each row, minus the log of the probability given to any right sense."""
    return logits.logsumexp(1) - (logits + (right + 1e-30).log()).logsumexp(1)


def train_teacher(
    teacher: Teacher, semcor: list[Text], examples: list[Text], synonyms: list[Text], checkpoint: Path
) -> None:
    """Three passes, with windows of three widths. Documents where only verbs are labelled take turns."""
    cutter, random = cutter_for(MODEL), np.random.default_rng(0)
    all_words = [text for text in semcor if has_all_words(text.document)]
    verbs = [text for text in semcor if not has_all_words(text.document)]
    steps: list[Step] = []
    for turn, width in enumerate((1, WIDTH, 64)):
        extra = synonyms[::2] if turn == 1 else examples
        course = lessons(all_words + extra, cutter, width) + lessons(verbs[turn::3], cutter, 1)
        steps += steps_of(course, [lesson.window for lesson in course], teacher.loss, 700, random)

    transformer = teacher.reader.transformer
    layers = transformer.encoder.layer
    transformer.requires_grad_(False)
    layers[FROZEN_LAYERS:].requires_grad_(True)
    groups = [
        {"params": layer.parameters(), "lr": 7e-5 * 0.92**depth}
        for depth, layer in enumerate(reversed(layers[FROZEN_LAYERS:]))
    ]
    dense = [p for name, p in teacher.senses.named_parameters() if not name.startswith("learned")]
    groups.append({"params": [*dense, *teacher.head.parameters()], "lr": 4e-4})
    optimisers = [
        torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True),
        torch.optim.SGD(teacher.senses.learned.parameters(), 0.0015),
    ]
    train(teacher, optimisers, steps, checkpoint)

"""The training loop, which resumes from its last checkpoint."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
import torch

from annotator.systems.windows import Window
from annotator.training.encoder.reading import batches

T = TypeVar("T")
Step: TypeAlias = Sequence[Callable[[], torch.Tensor]]  # losses, whose gradients are summed

WARM_UP = 0.05  # of the steps
CHECKPOINT_STEPS = 200

log = logging.getLogger(__name__)


def save(value: Any, file: Path) -> None:
    """Whole or not at all."""
    draft = file.with_suffix(".draft")
    torch.save(value, draft)
    draft.replace(file)


def kept(file: Path, make: Callable[[], T]) -> T:
    """What `make` gave in an earlier run, or gives now."""
    if not file.exists():
        log.info("Making %s", file.name)
        save(make(), file)
    value: T = torch.load(file)
    return value


def steps_of(
    course: Sequence[T],
    windows: Sequence[Window],
    loss: Callable[[list[T]], torch.Tensor],
    pieces: int,
    random: np.random.Generator,
) -> list[Step]:
    """One pass in random order. A step takes two batches, so that it mixes windows of two lengths."""
    mixed = random.permutation(len(course))
    losses = [
        partial(loss, [course[at] for at in mixed[batch]])
        for batch in batches([windows[at] for at in mixed], pieces)
    ]
    order = random.permutation(len(losses)).tolist()
    return [[losses[at] for at in order[first : first + 2]] for first in range(0, len(order), 2)]


def train(
    model: torch.nn.Module,
    optimisers: Sequence[torch.optim.Optimizer],
    steps: Sequence[Step],
    checkpoint: Path,
) -> None:
    """Learning rates rise, then fall in a line to zero."""
    rates = [group["lr"] for optimiser in optimisers for group in optimiser.param_groups]
    done, recent = 0, 0.0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip([model, *optimisers], states, strict=True):
            part.load_state_dict(state)
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    model.train()
    for step in range(done + 1, len(steps) + 1):
        share = step / (len(steps) + 1)
        for group, rate in zip(groups, rates, strict=True):
            group["lr"] = rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        for measure in steps[step - 1]:
            loss = measure()
            loss.backward()
            recent += loss.item()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        if step % 50 == 0:
            log.info("Step %d of %d: loss %.1f", step, len(steps), recent / 50)
            recent = 0
        if step % CHECKPOINT_STEPS == 0 or step == len(steps):
            save([step, *(part.state_dict() for part in [model, *optimisers])], checkpoint)

"""A pretrained transformer that turns windows into one vector for each of their targets."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from annotator.systems.ragged import Ints, owners
from annotator.systems.windows import Cutter, Window


def cutter_for(model: str) -> Cutter:
    return Cutter(AutoTokenizer.from_pretrained(model).backend_tokenizer)


class Reader(torch.nn.Module):
    def __init__(self, model: str, dropout: float = 0) -> None:
        super().__init__()
        self.transformer = AutoModel.from_pretrained(
            model,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0,
            add_pooling_layer=False,
            attn_implementation="eager",  # twice as fast to train on a CPU as the fused kernel
        )
        self.width: int = self.transformer.config.hidden_size

    def forward(self, windows: Sequence[Window]) -> torch.Tensor:
        """The mean of each target's pieces, in the last layer."""
        lengths = np.array([len(window.pieces) for window in windows])
        mask = np.arange(lengths.max()) < lengths[:, None]
        pieces = np.full(mask.shape, self.transformer.config.pad_token_id)
        pieces[mask] = np.concatenate([window.pieces for window in windows])
        states = self.transformer(torch.from_numpy(pieces), torch.from_numpy(mask)).last_hidden_state
        places = np.concatenate([w.places + row * mask.shape[1] for row, w in enumerate(windows)])
        sizes = np.concatenate([np.diff(window.starts) for window in windows])
        owner = torch.from_numpy(owners(np.concatenate(([0], np.cumsum(sizes)))))
        sums = torch.zeros(len(sizes), self.width).index_add(0, owner, states.flatten(0, 1)[places].float())
        return sums / torch.from_numpy(sizes)[:, None]


def batches(windows: Sequence[Window], pieces: int) -> Iterator[Ints]:
    """Windows of like length together, about `pieces` at a time."""
    lengths = np.array([len(window.pieces) for window in windows])
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        rows = max(1, pieces // lengths[order[0]])
        yield order[:rows]
        order = order[rows:]


@torch.no_grad()
def read_all(reader: torch.nn.Module, windows: Sequence[Window]) -> list[torch.Tensor]:
    """The vectors of each window's targets."""
    reader.eval()
    vectors = [torch.empty(0)] * len(windows)
    with torch.autocast("cpu"):
        for batch in batches(windows, 2048):
            read = reader([windows[at] for at in batch]).half()
            for at, own in zip(batch, read.split([len(windows[at].targets) for at in batch]), strict=True):
                vectors[at] = own
    return vectors

"""A vector for each synset, from its definition, those of its neighbours, and what training adds."""

import numpy as np
import torch
from scipy import sparse
from torch.nn.functional import normalize

from annotator.lexicon import Lexicon
from annotator.progress import silent
from annotator.systems import knowledge
from annotator.systems.matrices import Matrix, matrix, row_sums, scale_rows
from annotator.systems.ragged import Ints
from annotator.systems.vectors import SIZE

VIEW = 384  # the principal components kept of a definition's embedding

_ABOVE = ("hypernym", "instance_hypernym")
_BELOW = ("hyponym", "instance_hyponym")
_AKIN = ("derivation", "pertainym", "similar", "verb_group", "attribute", "participle", "also", "topic")


class Senses(torch.nn.Module):
    def __init__(self, lexicon: Lexicon, definitions: torch.Tensor) -> None:
        """`definitions` holds each synset's embedding by the untrained teacher."""
        super().__init__()
        definitions = definitions.float()
        self.centre = definitions.mean(0)
        variances, axes = torch.linalg.eigh(torch.cov(definitions.T))
        self.axes = (axes * variances.clamp(min=1e-5) ** -0.25).flip(1)
        self.axes /= ((definitions - self.centre) @ self.axes[:, :VIEW]).std()
        own = normalize(self.rotated(definitions)[:, :VIEW]).numpy() * VIEW**0.5

        above, below, akin = (_means(lexicon, kinds) for kinds in (_ABOVE, _BELOW, _AKIN))
        walked = _moves(lexicon) @ own
        views = [own, above @ own, below @ own, akin @ own, walked, _moves(lexicon) @ walked * 2]
        self.views = torch.cat([torch.from_numpy(view).bfloat16() for view in views], 1)
        self.direct = torch.nn.Linear(self.views.shape[1], SIZE)
        shares = (1, 0.25, 0.25, 0.25, 0.5, 0.25)
        self.direct.weight.data = torch.cat([torch.eye(SIZE, VIEW) * share for share in shares], 1)

        names, kinds = np.unique(lexicon.supersenses.all, return_inverse=True)
        self.kinds = torch.from_numpy(kinds)
        self.supersense = torch.nn.Embedding(len(names), 768)
        self.inner = torch.nn.Linear(self.views.shape[1], 768)
        self.outer = torch.nn.Linear(768, SIZE)
        torch.nn.init.zeros_(self.outer.weight)

        # What is learned about a synset is shared with those below it and akin to it.
        itself = sparse.eye_array(lexicon.synset_total, dtype=np.float32, format="csr")
        self.sharing = itself + 0.5 * akin + above @ (0.5 * itself + above @ (0.3 * itself + 0.2 * above))
        self.learned = torch.nn.EmbeddingBag(lexicon.synset_total, SIZE, mode="sum", sparse=True)
        torch.nn.init.zeros_(self.learned.weight)

    def rotated(self, embeddings: torch.Tensor) -> torch.Tensor:
        return (embeddings - self.centre) @ self.axes

    def forward(self, synsets: Ints) -> torch.Tensor:
        views = self.views[synsets]
        hidden = torch.nn.functional.gelu(self.inner(views) + 0.5 * self.supersense(self.kinds[synsets]))
        read = self.direct(views) + self.outer(torch.nn.functional.dropout(hidden, 0.2, self.training))
        rows = self.sharing[synsets]
        bags = (torch.from_numpy(part) for part in (rows.indices, rows.indptr[:-1], rows.data))
        return normalize(normalize(read.float()) + self.learned(*bags))

    @torch.no_grad()
    def table(self) -> torch.Tensor:
        self.eval()
        with torch.autocast("cpu"):
            return torch.cat([self(block) for block in np.array_split(np.arange(len(self.views)), 30)])


def _means(lexicon: Lexicon, kinds: tuple[str, ...]) -> Matrix:
    wanted = np.isin(np.array(lexicon.relation_kinds)[lexicon.relations[:, 2]], kinds)
    one, other, _ = lexicon.relations[wanted].T
    links = matrix(one, other, np.ones(len(one)), lexicon.synset_total, lexicon.synset_total)
    return scale_rows(links, 1 / np.maximum(row_sums(links), 1))


def _moves(lexicon: Lexicon) -> Matrix:
    """One step of a walk over PageRank's graph."""
    graph = knowledge.graph(lexicon, silent)
    moves = sparse.csr_array(
        (graph.weights, graph.neighbours.astype(np.int32), graph.starts.astype(np.int32))
    )
    moves.resize(lexicon.synset_total, lexicon.synset_total)
    return moves[graph.nodes][:, graph.nodes]

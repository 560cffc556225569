"""The files that ship: the student as 8-bit ONNX, its tokenizer, and the senses' vectors."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoTokenizer

from annotator.systems.network import key_hashes
from annotator.systems.vectors import as_bytes
from annotator.training.encoder.student import MODEL, Student


class _OneWindow(torch.nn.Module):
    """The student for a window without padding. Both heads are linear, so they may come before the mean."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.student = student

    def forward(self, pieces: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        transformer = self.student.reader.transformer
        embeddings = transformer.embeddings
        positions = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        states = embeddings.LayerNorm(embeddings.word_embeddings(pieces) + positions[: pieces.shape[1]])
        states = transformer.encoder(states).last_hidden_state
        return self.student.target_head(states), self.student.definition_head(states)


def export(student: Student, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    AutoTokenizer.from_pretrained(MODEL).backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    _save_transformer(student, folder / "transformer.onnx")

    hashes = key_hashes(student.lexicon.keys.all)
    order = np.argsort(hashes)
    rows, vectors = student.lexicon.sense_synset[order], as_bytes(student.senses.numpy())
    np.savez(folder / "vectors.npz", hashes=hashes[order], rows=rows, senses=vectors)


def _save_transformer(student: Student, file: Path) -> None:
    """Weights keep to 7 bits: with 8, the sums overflow on processors without VNNI."""
    config, outputs = student.reader.transformer.config, ["targets", "definition"]
    with tempfile.TemporaryDirectory() as scratch:
        plain, fused = Path(scratch, "plain.onnx"), Path(scratch, "fused.onnx")
        torch.onnx.export(
            _OneWindow(student).eval(),
            (torch.ones((1, 9), dtype=torch.int64),),
            plain,
            input_names=["pieces"],
            output_names=outputs,
            dynamic_axes={name: {1: "length"} for name in ["pieces", *outputs]},
            opset_version=17,
            dynamo=False,
        )
        optimised = optimize_model(
            str(plain), "bert", config.num_attention_heads, config.hidden_size, opt_level=0
        )
        optimised.save_model_to_file(str(fused))
        quantize_dynamic(
            fused,
            file,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=[node.name for node in optimised.nodes() if "_head" in node.name],
            extra_options={"DefaultTensorType": 1},  # float, for the outputs of fused operators
        )

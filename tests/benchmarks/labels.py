"""The speed of the readers of annotated formats, and of exports.

python -m tests.benchmarks.labels DATA readers
python -m tests.benchmarks.labels DATA exports [--project FILE]
"""

import argparse
import random
import tempfile
import time
import zipfile
from itertools import islice
from pathlib import Path

from annotator.formats.conll import read_conllu
from annotator.formats.conll_writing import conllu_lines
from annotator.formats.exports import ExportFormat
from annotator.formats.jsonl import jsonl_lines, read_jsonl
from annotator.formats.keys import read_key_lines
from annotator.formats.raganato import raganato_lines, read_raganato
from annotator.formats.semcor import read_semcor, read_semcor_file
from annotator.formats.senseval import read_senseval
from annotator.formats.verdicts import read_verdicts
from annotator.lexicon import open_lexicon
from annotator.project.annotators import enrol
from annotator.project.batches import stream_documents
from annotator.project.decisions import Change, Decision, Method, record
from annotator.project.documents import list_documents
from annotator.project.exporting import Options, export
from annotator.project.file import Project
from annotator.project.importing import import_files

DECISIONS = 200_000


def timed(work):
    """Seconds of the processor, and on the clock."""
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return time.process_time() - cpu, time.perf_counter() - wall


def readers(data, folder, lexicon):
    """Each large file is its small one ten times over."""
    documents = [document for document, _ in islice(read_semcor(data / "corpora" / "semcor.zip"), 100)]
    with zipfile.ZipFile(data / "corpora" / "senseval-interest-hard.zip") as archive:
        sample = archive.read("hard.pos").decode()
    with zipfile.ZipFile(data / "corpora" / "semcor.zip") as archive:
        story = archive.read("semcor/brown1/tagfiles/br-a01.xml").decode()
    top, _, rest = story.partition("<p ")
    paragraphs, _, bottom = f"<p {rest}".rpartition("</context>")

    def labels(n):
        return [(id, " ".join(keys)) for d in documents[: 10 * n] for id, keys in d.labels.items()]

    def parsed(reader, *more):
        return lambda path: list(reader(path.read_bytes(), path, *more))

    cases = {
        "CoNLL-U": (lambda n: conllu_lines(documents[: 10 * n]), parsed(read_conllu, lexicon)),
        "JSON Lines": (lambda n: jsonl_lines(documents[: 10 * n]), parsed(read_jsonl)),
        "Raganato XML": (lambda n: raganato_lines(documents[: 10 * n], "semcor"), parsed(read_raganato)),
        "Senseval": (lambda n: [sample] * n, parsed(read_senseval, lexicon)),
        "SemCor": (lambda n: [top, paragraphs * 10 * n, "</context>", bottom], parsed(read_semcor_file)),
        "Keys": (lambda n: (f"{id} {keys}\n" for id, keys in labels(n)), read_key_lines),
        "Table of labels": (
            lambda n: ["id,annotator,senses\n", *(f"{id},A,{keys}\n" for id, keys in labels(n))],
            read_verdicts,
        ),
    }
    print("| Reader | Small, MB | CPU s | Large, MB | CPU s |\n| --- | --- | --- | --- | --- |")
    for name, (lines, read) in cases.items():
        cells = []
        for times in (1, 10):
            path = folder / "file"
            path.write_text("".join(lines(times)), encoding="utf-8")
            cpu = min(timed(lambda: read(path))[0] for _ in range(3 if times == 1 else 1))  # noqa: B023
            cells += f"{path.stat().st_size / 1e6:.1f}", f"{cpu:.2f}"
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def decided_reuters(data, path, lexicon):
    with Project.create(path, lexicon) as project:
        import_files(project, [data / "corpora" / "reuters.zip"])
        who = enrol(project, "benchmark")
        spots = [
            (stored.id, id, senses[0])
            for stored in stream_documents(project, list_documents(project))
            for id, target in zip(stored.target_ids, stored.document.targets, strict=True)
            if (senses := lexicon.candidates(target.lemma, target.pos))
        ]
        changes = [
            Change(document, target, who.id, Decision((lexicon.keys[sense],), Method.BLIND))
            for document, target, sense in sorted(random.Random(0).sample(spots, DECISIONS))
        ]
        record(project, who, changes)


def exports(path, folder, lexicon):
    """Only the first export of a project checks all its ids for clashes."""
    print("| Export | MB | CPU s | Wall s |\n| --- | --- | --- | --- |")
    cases = [(ExportFormat.RAGANATO, ", first"), *((format, "") for format in ExportFormat)]
    with Project(path, lexicon) as project:
        for format, remark in cases:
            with tempfile.TemporaryDirectory(dir=folder) as out:
                cpu, wall = timed(lambda: export(project, f"{out}/", options=Options(format=format)))  # noqa: B023
                size = sum(file.stat().st_size for file in Path(out).rglob("*") if file.is_file())
            print(f"| {format}{remark} | {size / 1e6:.0f} | {cpu:.1f} | {wall:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("what", choices=["readers", "exports"])
    parser.add_argument("--project", type=Path, help="Keep the Reuters project here, or use it again.")
    arguments, lexicon = parser.parse_args(), open_lexicon()
    with tempfile.TemporaryDirectory() as folder:
        if arguments.what == "readers":
            readers(arguments.data, Path(folder), lexicon)
            return
        path = arguments.project or Path(folder, "reuters.senses")
        if not path.exists():
            decided_reuters(arguments.data, path, lexicon)
        exports(path, Path(folder), lexicon)


if __name__ == "__main__":
    main()

"""How reading and importing grow: python -m tests.benchmarks.readers DATA

Each format holds a hundredth and then a tenth of the Reuters stories. A file's time is CPU time, the best of
three, and includes the analysis of raw text. Then a tenth and all of them are imported from a zip file.
"""

import argparse
import csv
import gc
import io
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from dataclasses import replace
from html import escape
from pathlib import Path

from annotator.corpus import Document
from annotator.formats.collection import sources_in
from annotator.formats.conll_writing import conllu_lines
from annotator.formats.jsonl import jsonl_lines
from annotator.formats.raganato import raganato_lines
from annotator.formats.senseval import senseval_lines
from annotator.formats.sources import Reader
from annotator.lexicon import open_lexicon
from annotator.progress import silent
from annotator.text import Analyser
from annotator.wording import one_line
from annotator.workers import COLLECT_AFTER
from tests.benchmarks.inputs import reuters
from tests.documents import column, docx, pdf, placed, run, zipped


def raw_files(stories: list[str]) -> dict[str, str | bytes]:
    plain = [one_line(story) for story in stories]
    lines = [line for story in plain for line in [*textwrap.wrap(story, 40), ""]]
    pages = (
        [
            placed(str(at), 300, 770),
            *column(lines[at : at + 55], 50, 60),
            *column(lines[at + 55 : at + 110], 320, 60),
        ]
        for at in range(0, len(lines), 110)
    )
    csv.writer(table := io.StringIO()).writerows([("id", "text"), *enumerate(plain)])
    return {
        "text.txt": "\n\n".join(stories),
        "markdown.md": "".join(f"# Story `{n}`\n\n{story}\n\n" for n, story in enumerate(plain)),
        "pdf.pdf": pdf(*pages),
        "docx.docx": docx("".join(f"<w:p>{run(escape(story))}</w:p>" for story in plain)),
        "html.html": "".join(f"<nav><a href='/'>Home</a></nav><p>{escape(story)}</p>" for story in plain),
        "csv.csv": table.getvalue(),
        "jsonl.jsonl": "".join(json.dumps({"id": n, "text": story}) + "\n" for n, story in enumerate(plain)),
        "zip.zip": zipped({str(n): story for n, story in enumerate(stories)}),
    }


def annotated_files(documents: list[Document]) -> dict[str, str]:
    samples = [
        replace(d, targets=d.targets[::10], labels={t.id: ("s",) for t in d.targets[::10]}) for d in documents
    ]
    semcor = (
        "<p><s>"
        + "".join(
            f'<wf pos="NN">{escape(one_line(d.text[t.start : t.end]))}</wf>'
            for t in d.tokens[s.first : s.stop]
        )
        + "</s></p>"
        for d in documents
        for s in d.sentences
    )
    return {
        "conllu.conllu": "".join(conllu_lines(documents)),
        "export.jsonl": "".join(jsonl_lines(documents)),
        "raganato.xml": "".join(raganato_lines(documents, "reuters")),
        "senseval.xml": "".join(senseval_lines(samples, "en", "")),
        "semcor.xml": f"<contextfile><context>{''.join(semcor)}</context></contextfile>",
    }


def seconds(path: Path, reader: Reader) -> float:
    start = time.process_time()
    assert sum(len(d.tokens) for source, *_ in sources_in([path]) for d in reader.read(source, silent))
    return time.process_time() - start


def readers(stories: list[str], folder: Path) -> None:
    gc.set_threshold(COLLECT_AFTER)  # as in the processes that read large files
    lexicon = open_lexicon()
    reader, analyser = Reader(lexicon), Analyser(lexicon)
    found: dict[str, list[tuple[float, float]]] = {}
    for some in stories[::100], stories[::10]:
        documents = [analyser.analyse(story, f"d{n}") for n, story in enumerate(some)]
        for name, content in (raw_files(some) | annotated_files(documents)).items():
            size = (path := folder / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
            found.setdefault(path.stem, []).append((size / 1e6, min(seconds(path, reader) for _ in range(3))))
    print("| Format | Small | Time | Large | Time | Growth of the time, over that of the size |")
    for name, ((small, quick), (large, slow)) in found.items():
        growth = slow / quick / (large / small)
        print(f"| {name} | {small:.2f} MB | {quick:.2f} s | {large:.2f} MB | {slow:.2f} s | {growth:.2f} |")


def imports(stories: list[str], folder: Path) -> None:
    print("| Stories | Wall time of `annotator import` | CPU time | Project file |")
    for some in stories[::10], stories:
        archive, project = folder / "stories.zip", folder / f"{len(some)}.senses"
        archive.write_bytes(zipped({str(n): story for n, story in enumerate(some)}))
        before = os.times()
        subprocess.run(
            [sys.executable, "-m", "annotator", "import", project, archive], check=True, capture_output=True
        )
        size = project.stat().st_size / 1e6
        *_, user, system, wall = (b - a for a, b in zip(before, os.times(), strict=True))
        print(f"| {len(some):,} | {wall:.1f} s | {user + system:.1f} s | {size:.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.readers", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    stories = reuters(parser.parse_args().data)
    with tempfile.TemporaryDirectory() as folder:
        readers(stories, Path(folder))
        imports(stories, Path(folder))


if __name__ == "__main__":
    main()

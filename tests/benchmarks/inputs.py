"""The Reuters stories, as input for benchmarks of speed."""

import zipfile
from pathlib import Path
from random import Random

from annotator.project.annotators import enrol
from annotator.project.decisions import Change, Decision, record
from annotator.project.documents import list_documents
from annotator.project.opening import open_project
from annotator.project.runs import suggestions_in


def reuters(data: Path) -> list[str]:
    with zipfile.ZipFile(data / "corpora" / "reuters.zip") as archive:
        names = sorted(name for name in archive.namelist() if name[-1].isdigit())
        return [archive.read(name).decode("latin-1") for name in names]


def first_words(text: str, count: int) -> str:
    return text[: -len(text.split(maxsplit=count)[-1])]


def saved(texts: list[str], folder: Path) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, encoding="utf-8")
    return folder


def workloads(data: Path, folder: Path, every: int) -> dict[str, Path]:
    """Folders of text files, from small to large. The last has one in `every` of the stories."""
    stories = reuters(data)
    texts = {
        "1,000 words": [first_words("\n".join(stories), 1000)],
        "200,000 words": [first_words("\n".join(stories), 200_000)],
        f"{len(stories[:: 10 * every]):,} stories": stories[:: 10 * every],
        f"{len(stories[::every]):,} stories": stories[::every],
    }
    return {name: saved(texts[name], folder / name.replace(",", "").replace(" ", "-")) for name in texts}


def add_decisions(path: Path, most: int = 200_000) -> int:
    """A decides a quarter of the targets, in every document, and B a third of those.

    Each takes what `combined` says four times in five, and else another sense.
    """
    random = Random(0)
    with open_project(path) as project:
        people, documents = [enrol(project, name) for name in "AB"], list_documents(project)
        changes = []
        for info in documents:
            said = suggestions_in(project, info.id, ["combined"])["combined"]
            for id in said.targets.tolist()[::4]:
                [key], senses = said.answer(id), list(said.of(id))
                for who in people[: 1 + (id % 3 == 0)]:
                    chosen = key if random.random() < 0.8 else random.choice(senses)
                    method = "blind" if who.name == "B" else "accepted" if chosen == key else "corrected"
                    made = Decision(
                        (chosen,), method, None, "", "combined", key, said.confidence(id), who.name == "A"
                    )
                    changes.append(Change(info.id, id, who.id, made))
        return len(record(project, enrol(project, "C"), changes[:most]).changes)

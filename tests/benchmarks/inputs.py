"""The Reuters stories, as input for benchmarks of speed."""

import zipfile
from pathlib import Path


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
        "50 stories": stories[::200][:50],
        "200,000 words": [first_words("\n".join(stories), 200_000)],
        f"{len(stories[::every]):,} stories": stories[::every],
    }
    return {name: saved(texts[name], folder / str(number)) for number, name in enumerate(texts)}

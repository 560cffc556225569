"""A glossary as CSV: a row for each sense, with its lemma, part of speech, id and gloss."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import Word
from annotator.errors import FileError
from annotator.formats.cells import filled, read_cells, top_rows
from annotator.formats.files import decode, read_bytes
from annotator.formats.headwords import POS_BY_NAME
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry
from annotator.lexicon.plain import as_form, as_key, as_language, as_text, qualified
from annotator.text import english
from annotator.text.language import clearly_not

LIMIT_MB = 50

_HEADINGS = {  # of two columns that fit, the one with the earlier heading counts
    "lemma": ["lemma", "headword", "head word", "word", "term", "entry"],
    "part of speech": ["partofspeech", "part of speech", "pos", "upos", "pos tag", "word class"],
    "id": [
        "sense id",
        "senseid",
        "sense key",
        "id",
        "key",
        "identifier",
        "sense number",
        "sense no",
        "sense",
    ],
    "gloss": ["gloss", "glosses", "definition", "def", "meaning", "description"],
    "examples": ["example", "example sentence"],
}
_NEEDED = list(_HEADINGS)[:4]
_TOP = 40  # lines, among which the header is


class _Row(NamedTuple):
    line: int
    form: str
    word: Word
    id: str
    gloss: str
    examples: list[str]


def read_glossary(path: Path, language: str | None) -> tuple[Inventory, list[str]]:
    """The inventory, and what the user should know. A word's senses keep the order of their rows."""
    rows: dict[tuple[Word, str], _Row] = {}
    for row in _rows(decode(read_bytes(path, LIMIT_MB), path), path):
        if (first := rows.setdefault((row.word, row.id), row)).gloss != row.gloss:
            raise FileError(path, f"the id {row.id} is already that of line {first.line}", row.line)
    if not rows:
        raise FileError(path, "holds no senses")
    language = as_language(language) if language else _english(rows.values(), path)
    by_id = defaultdict(list)
    for row in rows.values():
        by_id[row.id].append(row)
    clashes = [(first, row) for first, *rest in by_id.values() for row in rest if row.gloss != first.gloss]
    per_word = bool(clashes) and all(re.fullmatch(r"\D?\d{1,2}(\.\d+|\D)?|\D", id) for id in by_id)
    for first, row in [] if per_word else clashes:
        raise FileError(path, f"the id {row.id} is already that of line {first.line}", row.line)

    inventory, numbers, changed = Inventory(path.stem, "", {}, language=language), Counter[Word](), []
    for row in rows.values():
        key = row.id
        if per_word or len(by_id[key]) > 1:
            changed.append(key := qualified(row.word, row.id))
            if key in by_id:
                raise FileError(
                    path, f"its key {key} is already the id of line {by_id[key][0].line}", row.line
                )
        numbers[row.word] += 1
        synset = inventory.synsets.setdefault(
            key if per_word else f"{row.id} {row.word.pos}", SynsetEntry(row.word.pos, [], row.gloss)
        )
        synset.senses.append(SenseEntry(key, row.form, numbers[row.word], 0))
        synset.examples += [example for example in row.examples if example not in synset.examples]
    return inventory, [f"Ids that several words share became keys such as {key}." for key in changed[:1]]


def _english(rows: Iterable[_Row], path: Path) -> str:
    """A glossary that states no language is English, unless its glosses clearly are not."""
    words = re.findall(r"[^\W\d_]+", " ".join(row.gloss for row in islice(rows, 200)).lower())
    is_familiar = sum(word in english.FUNCTION_WORDS and len(word) > 1 for word in words) > len(words) / 6
    if len(words) > 10 and not is_familiar and (code := clearly_not("en", words)):
        raise FileError(
            path, f"its glosses do not seem English. State its language, as with --language {code}"
        )
    return "en"


def _rows(text: str, path: Path) -> Iterator[_Row]:
    separator, top, columns = _layout(text, path)
    header, width = None, max(columns.values()) + 1
    for number, written in read_cells(text, separator, path, max(top, 1)):
        cells = [as_text(cell) for cell in written]
        if number == top:
            header, width = cells, max(width, *(at + 1 for at, cell in enumerate(cells) if cell))
        if number <= top or cells == header or not any(cells):
            continue
        lemma, pos, id, gloss, examples = (
            dict(enumerate(cells)).get(columns.get(n, -1), "") for n in _HEADINGS
        )
        if sum(map(bool, cells)) == 1 and lemma.lower().startswith(("#", "```", "total")):
            continue
        if any(cells[width:]) and header:
            raise FileError(path, "more cells than headings. Put the gloss in double quotes", number)
        if any(cells[width:]):
            raise FileError(
                path, f"more than {width} cells. Add a header, or put the gloss in quotes", number
            )
        for name in (name for name, value in zip(_NEEDED, (lemma, pos, id), strict=False) if not value):
            raise FileError(path, f"the {name} is missing", number)
        if not (tag := _pos(pos)):
            raise FileError(path, f"“{pos}” is not a part of speech: write noun, verb, adj or adv", number)
        form, cited = as_form(lemma), [each.strip() for each in examples.split("|") if each.strip()]
        yield _Row(number, form, Word.of(form, tag), as_key(id), gloss, cited)


def _layout(text: str, path: Path) -> tuple[str, int, dict[str, int]]:
    """The separator, the header's line and the columns. With no header they come in the usual order."""
    rows = list(top_rows(text, _TOP))
    header = max(rows, key=lambda row: len(row.columns(_HEADINGS)), default=None)
    if header and len(columns := header.columns(_HEADINGS)) > 1:
        for name in (name for name in _NEEDED if name not in columns):
            cause = f"no column is headed “{name}”. It needs: {', '.join(_NEEDED)}"
            raise FileError(path, cause, header.line)
        return header.separator, header.line, columns
    for line, separator, _ in (row for row in rows if _is_sense(row.cells)):
        above = (row for row in rows if row.line < line and row.separator == separator)
        if not any(filled(row.cells) >= len(_NEEDED) for row in above):
            return separator, line - 1, {name: column for column, name in enumerate(_NEEDED)}
    raise FileError(path, f"not a wordnet, nor a glossary with the headings {', '.join(_NEEDED)}")


def _is_sense(cells: list[str]) -> bool:
    return len(cells) >= len(_NEEDED) and bool(_pos(cells[1]))


def _pos(name: str) -> str | None:
    return POS_BY_NAME.get(name.lower().strip(" ()."))

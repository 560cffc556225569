import random

import pytest

from annotator.errors import FileError
from annotator.formats.pdf import read_pdf
from annotator.progress import silent
from annotator.text.hyphens import unwrap
from tests.documents import LOCK, PICTURE, column, pdf, placed

LEFT = [
    "The banks agreed that sense annota-",
    "tion is slow, and that it is a well-",
    "known cost of work on the whole con-",
]
RIGHT = [
    "text of a word. The river rose over",
    "its banks in the night and then ran",
    "through the streets of the town and",
]


@pytest.mark.parametrize("seed", range(3))
def test_columns_read_in_order_without_running_heads_whatever_the_order_of_drawing(read, seed):
    pages = [
        [
            placed("A Title That Spans Both of the Columns", 130, 80, 14),
            *column(LEFT, 60, 120),
            *column(["A note on the banks."], 60, 190, 8),
            *column(RIGHT, 300, 120),
        ],
        column(["over the fields.", "", "Nobody was hurt."], 60, 120),
    ]
    for number, page in enumerate(pages, 1):
        page += [placed(f"Journal of Rivers, page {number}", 60, 40, 8), placed(str(number), 300, 760)]
        random.Random(seed).shuffle(page)
    [document] = read("a.pdf", pdf(*pages))
    assert document.text.split("\n\n") == [
        "A Title That Spans Both of the Columns",
        "The banks agreed that sense annotation is slow, and that it is a well-known cost of work on the "
        "whole context of a word. The river rose over its banks in the night and then ran through the "
        "streets of the town and over the fields.",
        "A note on the banks.",
        "Nobody was hurt.",
    ]


def test_the_mark_of_a_footnote_is_no_part_of_its_word(read):
    [document] = read(
        "a.pdf", pdf([placed("The bank", 60, 100), placed("1", 108, 96, 6), placed("closed.", 118, 100)])
    )
    assert document.text == "The bank closed."


def test_a_page_on_its_side_is_read(read):
    [document] = read("a.pdf", pdf(["0 1 -1 0 800 0 cm", *column(LEFT[:2], 60, 200)]))
    assert document.text.startswith("The banks agreed that sense annotation is slow")


@pytest.mark.parametrize(
    ("above", "below", "joined"),
    [
        ("annota-", "tion", "annotation"),
        ("well-", "known", "well-known"),
        ("of-", "ten", "often"),
        ("user-", "friendly", "user-friendly"),
        ("Zettle-", "moyer", "Zettlemoyer"),
        ("non-", "European", "non-European"),
        ("pages 4-", "9", "pages 4-9"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("WordNet or Word-", "Net", "WordNet or WordNet"),
        ("co-operate or co-", "operate", "co-operate or co-operate"),
        ("https://example.org/a-", "part", "https://example.org/a-part"),
    ],
)
def test_a_line_end_hyphen_stays_only_where_it_belongs(lexicon, above, below, joined):
    assert list(unwrap([[above, below]], lexicon)) == [joined]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pdf([PICTURE]), "scanned: it has no text"),
        (pdf([PICTURE], [PICTURE], column(LEFT, 60, 120)), "scanned: 2 of its 3 pages"),
        (pdf(column(LEFT, 60, 120), trailer=LOCK), "locked with a password"),
        (b"%PDF-1.4 and no more", "damaged"),
    ],
    ids=["scanned", "mostly scanned", "locked", "damaged"],
)
def test_a_pdf_that_cannot_be_read_says_why(read, content, cause):
    with pytest.raises(FileError, match=rf"a\.pdf: .*{cause}"):
        read("a.pdf", content)


def test_scanned_pages_among_others_are_named_even_if_stamped(read):
    stamp = placed("Downloaded from the library of the university on 1 March 2024", 60, 780, 8)
    text, scan = column(LEFT, 60, 120), f"q 612 0 0 800 0 0 cm {PICTURE} Q"
    [document] = read("a.pdf", pdf(text, [PICTURE], [], column(RIGHT, 60, 120), [scan, stamp]))
    assert document.metadata == {"unread pages": "2, 5"}
    assert read("b.pdf", pdf([PICTURE, *text]))[0].metadata == {}


def test_a_real_paper_reads_in_order(data, lexicon):
    path = data / "documents" / "two-column-paper.pdf"
    text, _ = read_pdf(path.read_bytes(), path, lexicon, silent)
    across = [
        "human non-experts was surpassed",
        "to better account for least frequent",
        "concatenating the context of the target",
        "if we consider the word chestnuts",
        "the most biased towards",
        "taken into account does not change",
        "\n\nReferences\n\nEneko Agirre",
    ]
    places = [text.index(words) for words in across]
    assert places == sorted(places)
    assert "4725" not in text

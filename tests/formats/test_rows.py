import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.errors import FileError
from annotator.formats.rows import read_table

TEXTS = ['The bank said, "no"; it closed.', "The river rose,\nand fell."]
ROWS = [["ID", "Author", "Text"], ["a 1", "=SUM(A1)", TEXTS[0]], ["b", "", TEXTS[1]]]
EXPECTED = [("a_1", TEXTS[0], {"ID": "a 1", "Author": "=SUM(A1)"}), ("b", TEXTS[1], {"ID": "b"})]


def table(rows, separator=","):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", table(ROWS)),
        ("a.csv", table(ROWS, ";").encode("utf-8-sig")),
        ("a.csv", "sep=;\r\n" + table(ROWS, ";")),
        ("a.CSV", table([["Stories, 2024", "", ""], [], ROWS[0], ROWS[1], ["", "", ""], ROWS[2]])),
        ("a.tsv", table(ROWS, "\t").encode("utf-16")),
        ("a.csv", table([["ID", "Author", "Story"], *ROWS[1:]])),
        ("a.jsonl", "\r\n\r\n".join(json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:])),
    ],
)
def test_each_row_is_a_document_with_its_other_columns(read, name, content):
    assert [(d.id, d.text, d.metadata) for d in read(name, content)] == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "{}\n{}\n"), ("a.csv", "text\n{}\n{}\n"), ("a.tsv", "1\t{}\n2\t{}\n")],
)
def test_a_table_needs_no_header_and_one_column_no_quotes(read, name, content):
    texts = ["The bank, it seems, closed.", "The river rose, and fell, and rose."]
    assert [(d.id, d.text) for d in read(name, content.format(*texts))] == [
        ("a-1", texts[0]),
        ("a-2", texts[1]),
    ]


def test_tsv_may_have_no_quoting(read):
    assert [d.text for d in read("a.tsv", 'id\ttext\n1\t"No," he said.\n2\t"Go\n')] == [
        '"No," he said.',
        '"Go',
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Banks raise rates\nShares fall\n"),
        ("a.csv", "Headline\nBanks raise rates\nShares fall\n"),
        ("a.csv", "a9,Banks raise rates\na10,Shares fall\n"),
        ("a.csv", "id,sentence,label,annotator\n1,Banks raise rates,good,Ann\n2,Shares fall,bad,Bo\n"),
        ("a.jsonl", '{"text": "Banks raise rates"}\n{"Body": "Shares fall"}'),
        ("a.jsonl", '{"text": ["Banks", "raise rates"]}\n{"text": "Shares fall"}'),
    ],
)
def test_no_row_is_lost(read, name, content):
    assert [d.text for d in read(name, content)] == ["Banks raise rates", "Shares fall"]


def test_stray_quotes_in_tsv_swallow_no_rows(read):
    texts = ['"It rose', "and rose", 'and fell."']
    content = "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts))
    assert [d.text for d in read("a.tsv", content)] == texts


def test_repeated_ids_are_numbered_and_json_values_become_text(read):
    record = r'{"id": 7, "text": "A bank \ud83d", "tags": ["é"], "none": null}'
    first, second = read("a.jsonl", f"{record}\n{record}")
    assert (first.id, second.id, first.text) == ("7", "7-2", "A bank \ufffd")
    assert first.metadata == {"id": "7", "tags": '["é"]'}


@given(
    st.lists(st.text(min_size=1).filter(lambda text: text.strip() == text != "text"), min_size=1),
    st.sampled_from(",;\t"),
)
def test_any_text_comes_out_of_its_cell_exactly(tmp_path_factory, texts, separator):
    rows = read_table(table([("id", "text"), *enumerate(texts)], separator), tmp_path_factory.getbasetemp())
    assert [row.text for row in rows] == texts


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,text\n1,Fine\n2,The bank, it closed\n", "line 3: 3 cells under 2 headings"),
        ("a.csv", 'id,text\n1,"Open\n2,More\n', "line 2: a quotation mark"),
        ("a.csv", "question,answer\nWho lent it?,The bank did.\n", "could be in “question” or in “answer”"),
        ("a.csv", "id,text\n", "holds no text"),
        ("a.csv", "", "holds no text"),
        ("a.jsonl", '{"text": "Fine"}\n{"text": \n', "line 2: expected a whole JSON object"),
        ("a.jsonl", '{"data": {"text": "It rose."}}', "line 1: “data” is not a string"),
        ("a.jsonl", "[1]", "line 1: expected an object"),
    ],
)
def test_a_bad_table_names_the_cause(read, name, content, cause):
    with pytest.raises(FileError, match=cause):
        read(name, content)


def test_any_number_of_rows_may_share_an_id(read):
    assert [d.id for d in read("a.csv", "id,text\n" + "x,1\n" * 70)] == [
        "x",
        *(f"x-{n}" for n in range(2, 71)),
    ]

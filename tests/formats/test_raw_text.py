import pytest

from annotator.errors import FileError
from annotator.text.language import other_language


def found(document):
    """The text at each target's offsets, by lemma."""
    return {t.lemma: "|".join(document.text[a:b] for a, b in document.spans(t)) for t in document.targets}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_gives_the_same_words(read, encoding, end):
    lines = [
        "The café’s owner said that the bank had raised its interest",
        "rate again. He paid £5.",
        "",
        "Rain fell.",
    ]
    [document] = read("a.txt", end.join(lines).encode(encoding))
    assert document.text == end.join(lines)
    assert len(document.sentences) == 3
    assert found(document).items() >= {"cafe": "café", "interest_rate": f"interest{end}rate"}.items()


@pytest.mark.parametrize(
    ("text", "lemma", "written"),
    [
        ("👩‍👩‍👧 🇬🇧 👍🏽 The bank closed.", "bank", "bank"),
        ("The cafe\u0301’s door closed.", "cafe", "cafe\u0301"),
        ("A nai\u0308ve bank closed.", "bank", "bank"),
        ("The interest\u00a0rate rose.", "interest_rate", "interest\u00a0rate"),
        ("The anno\u00adtation helps.", "annotation", "anno\u00adtation"),
        ("The oﬃce was ﬁne.", "office", "oﬃce"),
        ("The bank’s doors don’t open.", "bank", "bank"),
        ("They left at five o’clock.", "o'clock", "o’clock"),
        ("BANKS RAISE INTEREST RATES\n\nThey did.", "interest_rate", "INTEREST RATES"),
        ("<html><b>The bank</b> & =SUM(A1) \x07lent money.", "lend", "lent"),
    ],
)
def test_words_are_found_at_their_offsets(read, text, lemma, written):
    [document] = read("a.txt", text)
    assert document.text == text
    assert found(document)[lemma] == written


def test_markdown_is_stored_as_written_with_targets_only_in_its_prose(read):
    text = (
        "---\r\ntitle: draft\r\n---\r\n# The bank\r\n\r\nIt set the **interest rate** with `print table`, "
        "as [the report](files/window.md) says.\r\n\r\n"
        "```\r\nimport dog\r\n```\r\n\r\n    return cat\r\n\r\n- A river\r\n"
    )
    [document] = read("a.md", text)
    assert document.text == text
    assert list(found(document)) == ["bank", "set", "interest_rate", "report", "say", "river"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Die Bank hat die Zinsen erhöht, und die Kunden sind nicht zufrieden.", "de"),
        ("La banque a augmenté ses taux d'intérêt cette semaine.", "fr"),
        ("Банк повысил процентные ставки на этой неделе.", "ru"),
        ("The bank raised its rates, to the chagrin of the nouveaux riches.", None),
        ("ACME QTR NET Shr 12 cts vs 10 cts Revs 4.1 mln vs 3.9 mln Avg shrs 2,100 vs 2,000", None),
    ],
)
def test_another_language_is_told(lexicon, text, language):
    assert other_language(text, lexicon) == language


def test_raw_text_is_refused_for_an_inventory_of_another_language(read, lexicon, monkeypatch):
    monkeypatch.setattr(type(lexicon), "is_english", property(lambda self: False))
    with pytest.raises(FileError, match=r"a\.txt: only English .* CoNLL-U"):
        read("a.txt", "Die Bank ist zu.")


@pytest.mark.parametrize(
    ("name", "remedy"), [("a.xlsx", "as CSV"), ("a.DOC", "as DOCX"), ("a.tar.gz", "Unpack")]
)
def test_a_format_that_is_not_read_names_one_that_is(read, name, remedy):
    with pytest.raises(FileError, match=remedy):
        read(name, "x")

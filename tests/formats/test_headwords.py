import pytest

from annotator.errors import FileError
from annotator.formats.headwords import LIMIT, parse_headwords, read_headwords

EXPECTED = [("interest", "NOUN", 50), ("share", None, None), ("interest_rate", None, 20)]


@pytest.mark.parametrize(
    "text",
    [
        "interest, noun, 50\nshare\ninterest rate, 20",
        "Interest\tN\t50\r\n\r\nSHARE\t\t\r\ninterest_rate\t\t20\r\n",
        'Finance words, 2026\n\n"quota";"lemma";"pos"\n50.0;"interest";"NOUN"\n;share;\n20;interest rate;',
        "word,pos,quota,by\ninterest,n,50,me\nshare,,,me\ninterest rate,,20,\ntotal,,70,",
        "# mine\ninterest (n.) 50\rshare\rinterest  rate 20",
        "interest.n 50, share, interest rate 20",
    ],
)
def test_lists_as_people_write_them(text):
    assert parse_headwords(text) == EXPECTED


@pytest.mark.parametrize(
    "lemma", ["word", "noun", "term", "vitamin a", "a", "proper noun", "catch-22", "route 66"]
)
def test_a_word_that_looks_like_something_else_survives_the_dialog(lemma):
    known = {"vitamin_a", "proper_noun", "route_66"}.__contains__
    [entry] = parse_headwords(lemma, known)
    assert entry == (lemma.replace(" ", "_"), None, None)
    assert parse_headwords(str(full := entry._replace(pos="NOUN", quota=3)), known) == [full]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "bank\nshare, 0", "line 2: a quota must be 1 or more"),
        ("a.csv", "word,pos\nbank,thing", "line 2: “thing” is not a part of speech"),
        ("a.csv", "word;quota\nbank;1.500\nshare;lots", "line 3: the quota “lots”"),
        ("a.txt", "\n", "holds no words"),
        ("a.xlsx", "PK", "Save it as CSV"),
        ("a.txt", "\n".join(f"w{n}" for n in range(LIMIT + 1)), "the limit is 20,000"),
    ],
    ids=["quota", "pos", "number", "empty", "spreadsheet", "long"],
)
def test_a_bad_list_names_the_file_and_the_cause(write, name, content, cause):
    with pytest.raises(FileError, match=f"{name}: .*{cause}"):
        read_headwords(write(name, content))

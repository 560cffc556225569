import pickle

import pytest

from annotator.errors import AnnotatorError
from annotator.lexicon import added_lexicons, open_named
from annotator.text import Analyser
from tests.wordnets import GLOSSARY, new_machine

ROWS = GLOSSARY.splitlines()


def keys(lexicon, lemma, pos="NOUN"):
    return [lexicon.keys[sense] for sense in lexicon.candidates(lemma, pos)]


def separated(by):
    rows = [row.split(",", 3) for row in ROWS]
    return "\n".join(by.join([*row[:3], row[3].strip('"')]) for row in rows)


def test_a_glossary_keeps_its_ids_glosses_and_order(add):
    lexicon = add("My terms.csv", GLOSSARY)
    assert (lexicon.id, lexicon.title, lexicon.language) == ("my-terms", "My terms", "en")
    assert keys(lexicon, "bank") == ["bank_firm", "bank_side"]
    assert keys(lexicon, "write off", "VERB") == ["cancel1"]
    assert lexicon.sense(lexicon.find("bank_firm")).gloss == "a firm that takes deposits, and lends money"
    assert pickle.loads(pickle.dumps(lexicon)).digest == open_named("My Terms").digest == lexicon.digest


@pytest.mark.parametrize(
    "saved",
    [
        GLOSSARY.encode("utf-8-sig"),
        GLOSSARY.encode("windows-1252"),
        separated("\t").replace("\n", "\r\n").encode("utf-16"),
        GLOSSARY.replace("\n", "\r"),
        "sep=;\n" + separated(";"),
        "Our terms,,,\n,,,\n" + GLOSSARY.replace("\n", ",,\n\n"),
        "\n".join(ROWS[1:]),
        GLOSSARY.replace(ROWS[0], " Term , POS , Sense_ID , Definition ").replace("noun", "N."),
        GLOSSARY.replace("é", "e\u0301").replace("interest rate", "interest\xa0rate"),
        "\n".join(f"x,{row}" for row in ROWS) + f"\nx,{ROWS[1]}",
    ],
)
def test_it_is_the_same_however_it_was_saved(add, saved):
    assert add("clean.csv", GLOSSARY).digest == add("other.csv", saved).digest
    assert len(added_lexicons()) == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("loan,thing,l1,money lent", "line 10: “thing” is not a part of speech"),
        ("loan,noun,,money lent", "line 10: the id is missing"),
        ("loan,noun,rate1,money lent", "line 10: the id rate1 is already that of line 4"),
        ("loan,noun,l1,money, when lent", "line 10: more cells than headings"),
        ('loan,noun,l1,"money lent\nfee,noun,f1,a charge', "line 10: a quotation mark is not closed"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_added(add, row, cause):
    with pytest.raises(AnnotatorError, match=f"bad.csv, {cause}"):
        add("bad.csv", GLOSSARY + row)
    assert not added_lexicons()


def test_ids_that_words_share_become_keys_of_their_own(add):
    numbered = add("a.csv", "bank,n,1,a firm\nbank,n,2,a shore\nloan,n,1,money lent")
    assert keys(numbered, "bank") + keys(numbered, "loan") == ["bank.n.1", "bank.n.2", "loan.n.1"]
    synonyms = add("b.csv", "loan,n,C 7,money lent\ncredit,n,C 7,money lent\nfee,n,C8,a charge")
    assert keys(synonyms, "fee") == ["C8"]
    assert synonyms.sense(synonyms.find("loan.n.C_7")).synonyms == ["credit"]


def test_other_content_under_the_same_name_is_another_inventory(add):
    first, second = add("terms.csv", GLOSSARY), add("terms.csv", GLOSSARY.replace("on foot", "by car"))
    assert (first.id, second.id) == ("terms", "terms-2") and first.version != second.version
    assert add("WordNet 3.0.csv", ROWS[1]).id == "wordnet-3.0-2"


def test_a_digest_never_changes_as_projects_record_it(add):
    assert add("terms.csv", GLOSSARY).digest == "4661270cc7fa"


def test_a_damaged_inventory_leaves_the_others_alone(add):
    damaged, other = add("a.csv", GLOSSARY).folder, add("b.csv", ROWS[1])
    (damaged / "other.npy").write_bytes(b"")
    assert open_named("b").digest == other.digest
    with pytest.raises(AnnotatorError, match="Delete this folder"):
        add("a.csv", GLOSSARY)


def test_glosses_in_another_language_need_it_stated(add):
    german = (
        "Bank,n,b1,ein Unternehmen das Geld verleiht\nBank,n,b2,ein langes Möbel auf dem mehrere Leute sitzen"
    )
    with pytest.raises(AnnotatorError, match="--language de"):
        add("de.csv", german)
    assert add("de.csv", german, language="DE").language == "de"


def test_terms_with_accents_and_signs_are_found_in_raw_text(lexicon, add, monkeypatch, tmp_path):
    new_machine(monkeypatch, tmp_path / "with WordNet", lexicon)
    terms = ["café", "crème brûlée", "Ménière's disease", "P/E ratio", "401(k)", "shareholders' equity"]
    glossary = add("a.csv", "".join(f"{term},noun,t{n},one of the terms\n" for n, term in enumerate(terms)))
    found = [
        "cafe\u0301s",
        "creme brulee",
        "Ménière’s disease",
        "P/E ratios",
        "401(k)",
        "shareholders’ equity",
    ]
    document = Analyser(glossary).analyse(" ".join(f"We spoke of the {each} then." for each in found), "a")
    assert [document.words(target) for target in document.targets] == found
    assert [keys(glossary, target.lemma) for target in document.targets] == [[f"t{n}"] for n in range(6)]

import gzip
import io
import tarfile

import pytest
import wn

from annotator.errors import AnnotatorError
from annotator.formats.inventories import Adder
from annotator.progress import silent
from annotator.project.inventory import Inventory
from annotator.project.relations import related
from tests.wordnets import ENGLISH, SPANISH

HEAD = "  1 WordNet 3.1 Copyright 2011 by Princeton University.\n"
DATABASE = {
    "index.sense": "bank%1:14:00:: 00000001 1 20\nfirm%1:14:00:: 00000002 1 3\n",
    "data.noun": f'{HEAD}00000001 14 n 01 bank 0 001 @ 00000002 n 0000 | a lender; "at the bank"\n'
    "00000002 14 n 01 firm 0 000 | a business\n",
    **{f"data.{name}": HEAD for name in ("verb", "adj", "adv")},
}


def tarred(files):
    with io.BytesIO() as packed:
        with tarfile.open(fileobj=packed, mode="w:xz") as tar:
            for name, text in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(text.encode())
                tar.addfile(member, io.BytesIO(text.encode()))
        return packed.getvalue()


def relations(lexicon, key):
    found = related(Inventory(lexicon), lexicon.find(key))
    return {title: [lexicon.keys[sense] for sense in senses] for title, senses in found.items()}


def test_a_database_folder_of_another_version(add, write):
    files = [write(f"wn/dict/{name}", text) for name, text in DATABASE.items()]
    [added] = Adder(silent).add([files[0].parents[1]])
    sense = added.lexicon.sense(added.lexicon.find("bank%1:14:00::"))
    assert (added.lexicon.id, sense.gloss, sense.examples) == ("wordnet-3.1", "a lender", ["at the bank"])
    assert add("wn.tar.xz", tarred(DATABASE)).digest == added.lexicon.digest


def test_lmf_is_read_without_the_database_of_wn(add, tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "_data_directory", tmp_path / "wn")
    lexicon = add("mini.xml", ENGLISH)
    assert (lexicon.id, lexicon.title) == ("mini-1", "Mini en 1")
    assert [lexicon.sense(s).synonyms for s in lexicon.candidates("bank", "NOUN")] == [[], ["shore"]]
    assert relations(lexicon, "mini-lender-i2") == {
        "A kind of": ["mini-institution-i1"],
        "Kinds": ["mini-bank-i3"],
    }
    assert not (tmp_path / "wn").exists()


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(ENGLISH.encode()),
        tarred({"mini/mini.xml": ENGLISH, "mini/README.md": "About"}),
        ENGLISH.replace("\n", "\r\n").encode("utf-8-sig"),
        ENGLISH.replace("UTF-8", "utf-16").encode("utf-16"),
        ENGLISH.split("\n", 2)[2],
    ],
    ids=["gzip", "tar", "mark", "utf-16", "no header"],
)
def test_lmf_is_the_same_however_it_was_saved(add, saved):
    assert add("mini.xml", ENGLISH).digest == add("download", saved).digest


def test_english_wordnets_keep_their_sense_keys(add):
    text = ENGLISH.replace('id="mini-bank-i3"', 'id="mini-bank__1.14.00.."')
    lexicon = add("a.xml", text.replace('id="mini-bank-i9"', 'id="x" dc:identifier="bank%1:17:01::"'))
    assert [lexicon.keys[s] for s in lexicon.candidates("bank", "NOUN")] == [
        "bank%1:14:00::",
        "bank%1:17:01::",
    ]


def test_a_wordnet_borrows_relations_and_glosses_across_the_synsets_that_it_lacks(add):
    with pytest.raises(
        AnnotatorError, match=r"es\.xml: Mini es takes .* from mini 1\. Add that wordnet first"
    ):
        add("es.xml", SPANISH)
    spanish = SPANISH.replace("mini-es-i4", "mini-es-top").replace('ili="i4"', 'ili="i1"')
    lexicon = add("both.tar.xz", tarred({"a.xml": spanish, "b.xml": ENGLISH}))
    assert lexicon.language == "es" and lexicon.sense(lexicon.find("mini-es-banco-i6")).gloss == "a long seat"
    assert relations(lexicon, "mini-es-banco-i3") == {"A kind of": ["mini-es-tesoro-i4"]}


def test_an_extension_is_added_together_with_its_base(add, write):
    extension = (
        '<LexicalResource><LexiconExtension id="more" label="More" language="en" email="" license="" '
        'version="2"><Extends id="mini" version="1"/><ExternalLexicalEntry id="mini-bank">'
        '<Sense id="row" synset="mini-i6"/></ExternalLexicalEntry><ExternalSynset id="mini-i6"/>'
        "</LexiconExtension></LexicalResource>"
    )
    with pytest.raises(AnnotatorError, match="an extension of mini 1"):
        add("more.xml", extension)
    more, base = Adder(silent).add([write("more.xml", extension), write("mini.xml", ENGLISH)])
    assert [len(each.lexicon.candidates("bank", "NOUN")) for each in (base, more)] == [2, 3]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ENGLISH[:-30], "not valid WN-LMF"),
        (ENGLISH.replace(' email=""', ""), "missing required attribute: email"),
        (ENGLISH.replace('.dtd">', '.dtd" [<!ENTITY a "b">]>').replace("a long seat", "&a;"), "entities"),
        ('<?xml version="1.0"?><corpus/>', "not WN-LMF"),
        (gzip.compress(ENGLISH.encode())[:-40], "damaged"),
        (gzip.compress(b" " * 30_000_000), "unpacks to more than"),
        ("Some words.\nNothing more.", "not a wordnet, nor a glossary"),
    ],
    ids=["cut", "attribute", "entity", "other XML", "cut gzip", "too large", "prose"],
)
def test_a_bad_file_is_named_with_the_cause(add, content, cause):
    with pytest.raises(AnnotatorError, match=f"bad.xml.*{cause}"):
        add("bad.xml", content)

from pathlib import Path

import pytest

from annotator.errors import FileError
from annotator.formats.raganato import read_raganato
from annotator.formats.semcor import read_semcor_file
from annotator.formats.senseval import read_senseval


def sample(context, item="hard-a", answers=("HARD1",)):
    said = "".join(f'<answer instance="i1" senseid="{answer}"/>' for answer in answers)
    instance = f'<instance id="i1" docsrc="WSJ">\n{said}\n<context>\n{context}\n</context>\n</instance>'
    return f'<corpus lang="en">\n<lexelt item="{item}">\n{instance}\n</lexelt>\n</corpus>\n'


def read(text, lexicon=None, encoding="utf-8"):
    return list(read_senseval(text.encode(encoding), Path("a.xml"), lexicon))


def test_tagged_words_keep_their_tags_and_get_lemmas(lexicon):
    words = '<wf pos="NNS">times</wf> <wf pos="VBD">got</wf> <head> <wf pos="JJR">harder</wf></head> .'
    [document] = read(sample(f'{words} <s snum="2"/> <compound><wf pos="UH">alas</wf></compound>'), lexicon)
    assert (document.text, len(document.sentences)) == ("times got harder. alas", 2)
    assert [token[2:] for token in document.tokens[1:3]] == [("get", "VERB"), ("hard", "ADJ")]
    assert document.targets == [("i1", (2,), "hard", "ADJ")]
    assert (document.labels, document.metadata) == ({"i1": ("HARD1",)}, {"docsrc": "WSJ"})


def test_raw_text_is_analysed_and_cut_at_the_head(lexicon):
    [document] = read(sample("The banks failed.\nIt was a <head>hard</head>-won fight."), lexicon)
    assert document.text == "The banks failed.\nIt was a hard-won fight."
    assert document.words(document.targets[0]) == "hard" and len(document.sentences) == 2
    assert document.tokens[1][2:] == ("bank", "NOUN")


def test_combining_marks_stay_in_their_word():
    [document] = read(sample("cafe\u0301s, <head>hard</head> किताब"))
    assert [token.lemma for token in document.tokens] == ["cafe\u0301s", ",", "hard", "किताब"]


def test_satellites_belong_to_the_head():
    [document] = read(sample('He <head sats="s1">called</head> it <sat id="s1">off</sat>.', "call.v", "12"))
    assert document.words(document.targets[0]) == "called off"
    assert document.labels == {"i1": ("1", "2")}


@pytest.mark.parametrize(
    ("context", "text"),
    [
        ("AT&T &mdash; R & D &own; is <head>hard</head> if a < b", "AT&T — R & D &own; is hard if a < b"),
        ("<p>so <i>very</i> <head>hard</head></p>\x0c<@>", "so very hard <@>"),
        ('<s snum=7> " <p="""/> so <p="RB"/> <head>hard <p="JJ"/></head>', '" so hard'),
    ],
)
def test_the_usual_faults_are_mended(context, text):
    [document] = read(sample(context))
    assert (document.text, document.words(document.targets[0])) == (text, "hard")


def test_joined_files_and_repeated_ids_lose_nothing():
    assert [d.id for d in read(sample("<head>hard</head>") * 2)] == ["i1", "i1-2"]


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-16"])
def test_the_declared_encoding_is_followed(encoding):
    top = f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">\n'
    assert read(top + sample("<head>těžký</head>"), encoding=encoding)[0].text == "těžký"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (sample("no head"), "line 3: an instance has no <head>"),
        (sample("<head>hard</head>")[:-30], "not well-formed"),
        ("<corpus/>", "not a Senseval lexical sample"),
    ],
)
def test_errors_name_the_file_and_the_cause(content, cause):
    with pytest.raises(FileError, match=rf"a\.xml.*{cause}"):
        read(content)


READERS = {
    read_senseval: sample("<head>hard</head> WORD"),
    read_raganato: '<corpus><text id="d"><sentence id="s"><wf>WORD</wf></sentence></text></corpus>',
    read_semcor_file: "<contextfile><s><wf>WORD</wf></s></contextfile>",
}


@pytest.mark.parametrize("reader", READERS)
def test_xml_readers_resolve_no_entities_and_refuse_deep_nesting(reader, write):
    doctype = f'<!DOCTYPE corpus [<!ENTITY x SYSTEM "{write("other.txt", "private").as_uri()}">]>'
    with pytest.raises(FileError, match="declares entities"):
        list(reader((doctype + READERS[reader].replace("WORD", "&x;")).encode(), Path("a.xml")))
    with pytest.raises(FileError, match="nested more than 256 deep"):
        list(reader(READERS[reader].replace("WORD", "<wf>" * 300 + "</wf>" * 300).encode(), Path("a.xml")))


@pytest.mark.parametrize("reader", READERS)
def test_xml_readers_open_no_dtd(reader, write):
    doctype = f'<!DOCTYPE corpus SYSTEM "{write("other.dtd", "<not a DTD").as_uri()}">'
    [document] = reader((doctype + READERS[reader]).encode(), Path("a.xml"))
    assert "WORD" in document.text

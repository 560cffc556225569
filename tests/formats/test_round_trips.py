"""What is written is read back whole, by our readers and by independent ones."""

import csv
import io
import json
import re
from pathlib import Path

import cassis
import conllu
import nltk
import pytest
from hypothesis import given, settings
from nltk.corpus.reader import SensevalCorpusReader

from annotator.formats.conll import read_conllu
from annotator.formats.conll_writing import conllu_lines
from annotator.formats.jsonl import jsonl_lines, read_jsonl
from annotator.formats.raganato import raganato_lines, read_raganato
from annotator.formats.senseval import read_senseval, senseval_lines
from annotator.formats.tsv import csv_lines
from annotator.formats.xmi import type_system_lines, xmi_lines
from tests.formats.generated import AWKWARD, corpora

PATH = Path("set")
few = settings(max_examples=25)


def in_xml(text):
    return text.replace("\x07", "\ufffd")


def heads(documents):
    """Each target's first run of words, as the formats without gaps have it."""
    return {
        target.id: in_xml(" ".join(document.text[slice(*document.spans(target)[0])].split()))
        for document in documents
        for target in document.targets
    }


def labels(documents):
    return {id: keys for document in documents for id, keys in document.labels.items()}


@few
@given(corpora)
def test_json_lines_keep_everything(documents):
    written = "".join(jsonl_lines(documents))
    assert list(read_jsonl(written.encode(), PATH)) == documents
    for record in map(json.loads, written.splitlines()):
        for target in record["targets"]:
            words = " ".join(record["text"][start:end] for start, end in target["spans"])
            assert words.split() == target["text"].split()


@given(corpora)
def test_conllu_keeps_everything(lexicon, documents):
    written = "".join(conllu_lines(documents))
    assert list(read_conllu(written.encode(), PATH, lexicon)) == documents

    sentences = conllu.parse(written)
    words = [word for sentence in sentences for word in sentence]
    assert [(w["lemma"], w["upos"]) for w in words] == [t[2:] for d in documents for t in d.tokens]
    assert {w["misc"]["TargetId"] for w in words if "Sense" in (w["misc"] or ())} == labels(documents).keys()
    for sentence in sentences:
        forms = (w["form"] + " " * ("SpaceAfter" not in (w["misc"] or ())) for w in sentence)
        assert "".join(forms).strip() == sentence.metadata["text"]


@few
@given(corpora)
def test_raganato_keeps_targets_and_their_words(documents):
    again = list(read_raganato("".join(raganato_lines(documents, "set")).encode(), PATH))
    assert heads(again) == heads(documents)
    assert [t[2:] for d in again for t in d.targets] == [t[2:] for d in documents for t in d.targets]


@few
@given(corpora)
def test_a_lexical_sample_keeps_heads_words_and_answers(tmp_path_factory, documents):
    path = tmp_path_factory.mktemp("sample") / "set.xml"
    path.write_text("".join(senseval_lines(documents, "en", "gold")), encoding="utf-8")
    again = list(read_senseval(path.read_bytes(), path))
    assert (heads(again), labels(again)) == (heads(documents), labels(documents))
    assert {t.id: t.word for d in again for t in d.targets} == {
        t.id: t.word for d in documents for t in d.targets
    }

    nltk.data.path.append(str(path.parent))
    try:
        instances = SensevalCorpusReader(str(path.parent), [path.name]).instances()
        theirs = [(each.context[each.position], each.senses) for each in instances]
    finally:
        nltk.data.path.pop()
    assert sorted(theirs) == sorted(
        (head, labels(documents).get(id, ())) for id, head in heads(documents).items()
    )


@few
@given(corpora)
def test_xmi_has_the_text_tokens_and_senses_at_their_offsets(documents):
    document = documents[0]
    types = cassis.load_typesystem(io.BytesIO("".join(type_system_lines()).encode()))
    cas = cassis.load_cas_from_xmi(io.BytesIO("".join(xmi_lines(document)).encode()), types)
    assert cas.sofa_string == in_xml(document.text)
    tokens = cas.select("de.tudarmstadt.ukp.dkpro.core.api.segmentation.type.Token")
    assert [(t.begin, t.end, t.lemma.value, t.pos.PosValue) for t in tokens] == document.tokens
    assert {(s.targetId, s.begin, s.end, s.senses) for s in cas.select("webanno.custom.WordSense")} == {
        (target.id, *span, " ".join(document.labels.get(target.id, ())) or None)
        for target in document.targets
        for span in document.spans(target)
    }


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # in cassis
def test_the_xmi_types_agree_with_dkpro_cores():
    ours = cassis.load_typesystem(io.BytesIO("".join(type_system_lines()).encode()))
    theirs = cassis.load_dkpro_core_typesystem()
    shared = [kind for kind in ours.get_types() if "dkpro" in kind.name]
    assert len(shared) == 4
    for kind in shared:
        for feature in kind.features:
            assert (
                theirs.get_type(kind.name).get_feature(feature.name).rangeType.name == feature.rangeType.name
            )


def test_a_spreadsheet_gets_no_formula_and_no_control_character():
    cells = [*AWKWARD, "\t+1", "@x", "-2", "\0"]
    [row] = csv.reader(io.StringIO("".join(csv_lines([cells])).removeprefix("\ufeff")))
    assert len(row) == len(cells) and row[:3] == ["<b>", "&amp;", "'=SUM(A1)"]
    assert not any(re.search(r"^[-=+@]|[\0-\x1f]", cell) for cell in row)

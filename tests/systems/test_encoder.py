import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.choice import Choice
from annotator.corpus import Target
from annotator.lexicon import Lexicon
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry, compile_inventory
from annotator.systems.network import FOLDER
from annotator.systems.windows import MARGIN, WIDTH
from annotator.text import Analyser
from tests.samples import MONEY_BANK, RIVER_BANK


@pytest.fixture(scope="module")
def encoder(lexicon):
    return Choice("encoder").load(lexicon)


def suggested(system, lexicon, document, lemma):
    [scores] = system.suggest([document])
    return [lexicon.keys[scores.best(at)[0]] for at, t in enumerate(document.targets) if t.lemma == lemma]


def test_one_word_gets_two_senses_in_one_document(encoder, lexicon):
    text = "We moored the boat and climbed the muddy bank.\n\nThe bank refused him a mortgage."
    document = Analyser(lexicon).analyse(text, "d")
    assert suggested(encoder, lexicon, document, "bank") == [RIVER_BANK, MONEY_BANK]


def test_the_end_of_a_very_long_sentence_is_read(encoder, lexicon, write):
    document = write("very/ADV old/ADJ thing " * 700 + "bank lend/VERB money loan mortgage deposit")
    assert suggested(encoder, lexicon, document, "bank") == [MONEY_BANK]


@given(st.lists(st.integers(1, 400), min_size=1, max_size=6))
def test_every_target_is_read_once_as_itself_and_no_window_is_long(encoder, write, lengths):
    words = ["dog", "unbelievableness", "[SEP]", "\u200b"]
    document = write(*(" ".join(words[at % 4] for at in range(length)) for length in lengths))
    cutter = encoder.network.cutter
    pieces = {word: next(cutter.windows(write(word))).pieces[1:-1].tolist() for word in words}
    read = {}
    for window in cutter.windows(document):
        assert len(window.pieces) <= 2 * WIDTH + 2 * MARGIN + 2
        for target, first, stop in zip(window.targets, window.starts, window.starts[1:], strict=False):
            assert target not in read
            read[target] = window.pieces[window.places[first:stop]].tolist()
    assert read == {at: pieces[target.lemma] for at, target in enumerate(document.targets)}
    assert len(pieces["[SEP]"]) > 1


def test_a_split_target_is_read_without_what_lies_between(encoder, write):
    document = write("look/VERB word up/ADP")
    document.targets[:] = [Target("t", (0, 2), "look_up", "VERB")]
    [window] = encoder.network.cutter.windows(document)
    assert window.places.tolist() == [1, 3]


def test_senses_never_seen_are_told_apart_by_their_glosses(tmp_path, write):
    glosses = {"a": "a small bird that sings in trees", "b": "a loan that a bank makes to a company"}
    synsets = {
        id: SynsetEntry("NOUN", [SenseEntry(f"blick%{id}", "blick", number, 0)], gloss)
        for number, (id, gloss) in enumerate(glosses.items(), 1)
    }
    lexicon = Lexicon(tmp_path / "lexicon", lambda: compile_inventory(Inventory("New", "1", synsets)))
    encoder = Choice("encoder").load(lexicon)
    bird, loan = (
        write("the blick flew to its nest and sang"),
        write("the firm repaid the blick with interest"),
    )
    assert [suggested(encoder, lexicon, d, "blick") for d in (bird, loan)] == [["blick%a"], ["blick%b"]]


def test_every_sense_has_a_shipped_vector(encoder, lexicon, monkeypatch):
    monkeypatch.setattr(encoder.network, "definitions", None)
    senses = np.arange(len(lexicon.sense_word))
    assert encoder.network.senses(lexicon, senses).any(axis=1).all()


def test_the_weights_keep_within_their_limits():
    sizes = [file.stat().st_size for file in FOLDER.parent.rglob("*") if file.is_file()]
    assert max(sizes) < 50e6 and sum(sizes) < 80e6

import numpy as np
import pytest

from annotator.choice import Choice
from annotator.lexicon import Lexicon
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry, compile_inventory
from annotator.systems.combined import mix_for
from annotator.systems.learning import Learner, Learning
from annotator.systems.mixing import mixed

MONEY, RIVER = "bank%1:14:00::", "bank%1:17:01::"


def bank(folder, glosses=("", ""), language="en", related=False):
    synsets = {
        key: SynsetEntry("NOUN", [SenseEntry(key, "bank", number, 0)], gloss)
        for number, (key, gloss) in enumerate(zip((MONEY, RIVER), glosses, strict=True))
    }
    synsets[MONEY].relations += [("also", RIVER)] * related
    return Lexicon(folder / "bank", lambda: compile_inventory(Inventory("B", "", synsets, language=language)))


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ({"glosses": "ab", "related": True}, "encoder ppr wsd-tm"),
        ({"glosses": "ab"}, "encoder"),
        ({"glosses": "ab", "related": True, "language": "de"}, "first-sense ppr wsd-tm"),
        ({"language": "de"}, "first-sense"),
        ({}, "first-sense"),
    ],
)
def test_combined_uses_the_parts_that_can_serve_and_learns_from_like_contexts(tmp_path, write, kind, parts):
    lexicon = bank(tmp_path, **kind)
    assert [part.system for part in Choice("combined").parts_for(lexicon)] == parts.split()
    texts = ["the bank lent money", "the muddy river bank", "a bank lent money too", "a steep river bank"]
    evidence = Choice("combined").load(lexicon).gather(list(map(write, texts))).with_candidates()
    learner = Learner(evidence, mixed(evidence, mix_for(lexicon)), Learning.load())
    learner.teach({0: {1: 1}, 1: {0: 1}})
    assert np.array_equal(evidence.senses[learner.chosen[2:]], [1, 0])


def test_a_glossary_is_read_by_its_own_glosses_though_it_has_the_keys_of_wordnet(tmp_path, write):
    lexicon = bank(tmp_path, ("the land beside a river", "a firm that lends money"))
    [scores] = Choice("encoder").load(lexicon).suggest([write("bank lent money at interest")])
    assert lexicon.keys[scores.best(0)[0]] == RIVER

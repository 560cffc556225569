from types import SimpleNamespace

from wn import lmf

from annotator.corpus import OwnSense
from annotator.formats.lmf import extension

OWN = OwnSense(1, "banco%1:03:99:own5c1e0f3a9b7d2468:00", "banco", "NOUN", "de <datos>", [], None, False)


def test_own_senses_extend_only_wordnet(lexicon, write):
    def read(of):
        return lmf.load(write("own.xml", extension("own", "Own", [OWN], of)), None)["lexicons"][0]

    assert read(lexicon)["extends"]["id"] == "omw-en"
    other = read(SimpleNamespace(is_default=False, language="es"))
    assert (other.get("extends"), other["language"]) == (None, "es")
    assert other["synsets"][0]["definitions"][0]["text"] == "de <datos>"

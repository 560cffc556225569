import pytest

from annotator.formats.inventories import Adder
from annotator.progress import silent
from tests.wordnets import new_machine


@pytest.fixture
def add(monkeypatch, tmp_path, write):
    """Save a file and add it, on a machine with no WordNet. Gives the lexicon."""
    new_machine(monkeypatch, tmp_path / "home")

    def add(name, content, **options):
        return list(Adder(silent, **options).add([write(name, content)]))[-1].lexicon

    return add

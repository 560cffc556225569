import pytest

from annotator.formats.collection import sources_in
from annotator.formats.sources import Reader
from annotator.progress import silent


@pytest.fixture(scope="session")
def reader(lexicon):
    return Reader(lexicon)


@pytest.fixture
def read(reader, write):
    """The documents of a file with this name and content."""

    def documents(name, content):
        return [
            one for source, *_ in sources_in([write(name, content)]) for one in reader.read(source, silent)
        ]

    return documents

import os
from pathlib import Path

import hypothesis
import pytest

from annotator.lexicon import open_lexicon
from annotator.project import backups
from annotator.project.file import Project
from annotator.project.importing import import_files
from tests.team import corpus

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
hypothesis.settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
hypothesis.settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def home(pytestconfig):
    """A data folder apart from the user's, kept between runs so that WordNet is compiled once."""
    folder = pytestconfig.cache.mkdir("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANNOTATOR_HOME", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def own_backups(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setattr(backups, "home", lambda: folder)


@pytest.fixture(scope="session")
def lexicon(home):
    return open_lexicon()


@pytest.fixture(scope="session")
def data():
    """The public evaluation sets, which the repository does not hold."""
    folder = Path(os.environ.get("ANNOTATOR_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("no evaluation data: set ANNOTATOR_TEST_DATA")
    return folder


@pytest.fixture
def project(tmp_path, lexicon):
    with Project.create(tmp_path / "work.senses", lexicon) as created:
        yield created


@pytest.fixture
def write(tmp_path):
    """Save text or bytes in a new file, and give its path."""

    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def texts(project, write):
    """A project of 18 sentences that each have “bank”, in two collections."""
    import_files(project, [write("texts.data.xml", corpus())])
    return project

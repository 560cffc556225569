"""A lexicon that comes with an offline install."""

import stat

import pytest

from annotator.errors import FileError
from annotator.lexicon.carried import lexicon_home
from annotator.paths import home


@pytest.fixture
def carried(tmp_path, monkeypatch):
    folder = tmp_path / "resources" / "lexicons" / "wordnet"
    (folder / "graph").mkdir(parents=True)
    for file in (folder / "keys.npy", folder / "graph" / "nodes.npy"):
        file.write_text(file.stem)
    monkeypatch.setattr("annotator.lexicon.carried.RESOURCES", tmp_path / "resources")
    monkeypatch.setenv("ANNOTATOR_HOME", str(tmp_path / "home"))
    return folder


def test_it_is_copied_whole_and_can_be_added_to(carried):
    carried.chmod(0o555)
    (copy,) = lexicon_home().iterdir()
    assert (copy / "keys.npy").read_text() == "keys"
    assert (copy / "graph" / "nodes.npy").read_text() == "nodes"
    assert copy.stat().st_mode & stat.S_IWUSR


def test_the_users_own_is_left_alone(carried):
    own = home() / "lexicons" / "wordnet" / "keys.npy"
    own.parent.mkdir(parents=True)
    own.write_text("own")
    lexicon_home()
    assert own.read_text() == "own"


def test_a_copy_that_fails_leaves_nothing_and_is_made_next_time(carried, monkeypatch):
    def full(source, target):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(FileError, match="wordnet"):
        patch.setattr("shutil.copyfile", full)
        lexicon_home()
    assert not list((home() / "lexicons").iterdir())
    assert (lexicon_home() / "wordnet" / "keys.npy").is_file()

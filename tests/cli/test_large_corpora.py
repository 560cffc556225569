"""`tag` and `suggest` on workers, with limits so low that a few sentences count as a large corpus."""

import os
import shutil
import socket
import sys

import pytest
from sqlalchemy import select

from annotator import cluster, jobs, lots, shelf, tagging
from annotator.project import tables
from annotator.project.file import Project
from annotator.systems import mixing, spilling
from tests.loopback import local_cluster
from tests.samples import BANKS, CELLS, LOANS, RIVERS, STORY, XML

TAG = "tag", "texts", "--format", "jsonl"


@pytest.fixture(autouse=True)
def texts(write, home):
    for at, text in enumerate([STORY, LOANS, RIVERS, "The.", CELLS, BANKS] * 2):
        write(f"texts/{at:02}.txt", f"{text} {at}")
    write("texts/one.xml", XML)
    write("texts/two.xml", XML.replace("money", "cash"))
    shutil.rmtree(home / "unfinished", ignore_errors=True)


@pytest.fixture
def as_large(monkeypatch):
    def lower():
        for module, name, value in [
            (lots, "_BYTES", 100),
            (jobs, "TARGETS", 10),
            (jobs, "MUCH", 1),
            (tagging, "_SHORT", 1),
            (tagging, "MIXED_AT_ONCE", 30),
            (mixing, "SHARD", 20),
            (spilling, "SHARD", 40),
            (spilling, "_IN_MEMORY", 1),
        ]:
            monkeypatch.setattr(module, name, value)

    return lower


def unfinished(home):
    return list(home.glob("unfinished/*"))


def stored(path, lexicon):
    with Project(path, lexicon) as project, project.reading() as db:
        return sorted(db.execute(select(tables.suggestion)).all())


def test_processes_print_what_one_does_and_leave_nothing(annotator, as_large, home):
    command = *TAG, "--system", "encoder"
    alone = annotator(*command)
    assert '"one.d000.s000.t000"' in alone and '"two.d000.s000.t000"' in alone
    as_large()
    assert annotator(*command, "--workers", 2) == alone
    assert not unfinished(home)


@pytest.mark.parametrize("system", ["combined", "wsd-tm"])
def test_an_interrupted_tag_does_only_what_is_left(annotator, as_large, monkeypatch, home, system):
    command = *TAG, "--system", system, "--workers", 1
    alone, scores, done = annotator(*command), jobs.Bench.scores, []
    as_large()

    def counted(bench, choice, corpus, parcels, progress):
        if len(done) > 8 and "stop" not in done:
            done.append("stop")
            raise KeyboardInterrupt
        done.extend((choice.label, parcel().text) for parcel in parcels)
        return scores(bench, choice, corpus, parcels, progress)

    monkeypatch.setattr(jobs.Bench, "scores", counted)
    annotator(*command, fails=True)
    [folder] = unfinished(home)
    assert os.name != "posix" or folder.stat().st_mode & 0o077 == 0
    monkeypatch.setattr(lots, "_read", lambda *_: pytest.fail("read again"))
    assert annotator(*command) == alone
    repeated = len(done) - len(set(done))
    assert repeated == (3 if system == "combined" else 1)  # the two XML files share a text
    assert not unfinished(home)


@pytest.mark.parametrize("system", ["first-sense", "ppr-maxsense"])
def test_a_resumed_tag_notices_changed_texts_and_damaged_results(
    annotator, as_large, monkeypatch, home, write, system
):
    command = *TAG, "--system", system, "--workers", 1
    as_large()
    with monkeypatch.context() as patch:
        patch.setattr(shelf.shutil, "rmtree", lambda *_, **__: None)  # as if killed at the very end
        before = annotator(*command)
    for file in sorted(unfinished(home)[0].iterdir())[::5]:
        file.write_bytes(file.read_bytes()[:-3])
    write("texts/00.txt", "A bank of the river. The boat and the river bank. " * 9)
    resumed = annotator(*command)
    assert resumed == annotator(*command) != before


def test_a_bad_file_prints_nothing_and_leaves_nothing(annotator, as_large, write, home):
    as_large()
    write("texts/zz.txt", " ")
    assert "zz.txt: holds no text" in annotator(*TAG, "--workers", 2, fails=True)
    assert not unfinished(home)


def test_what_was_abandoned_long_ago_is_deleted(annotator, home):
    for name in "old", "new":
        (home / "unfinished" / name).mkdir(parents=True)
    os.utime(home / "unfinished" / "old", (0, 0))
    annotator(*TAG, "--system", "first-sense")
    assert [folder.name for folder in unfinished(home)] == ["new"]


def test_a_cluster_gives_the_same_bits_though_a_worker_is_killed(
    annotator, as_large, monkeypatch, tmp_path, lexicon, home
):
    alone = annotator(*TAG)
    annotator("import", "alone.senses", "texts")
    shutil.copy("alone.senses", "shared.senses")
    annotator("suggest", "alone.senses")
    as_large()
    result, results = cluster.Cluster._result, []
    with local_cluster(2) as (address, processes):

        def killing(workers, future):
            results.append(future)
            if len(results) == 14:  # the texts are read, and both workers have suggestions in hand
                processes[1].kill()
            if len(results) == 1002:
                processes[0].kill()
            return result(workers, future)

        monkeypatch.setattr(cluster.Cluster, "_result", killing)
        assert annotator(*TAG, "--scheduler", address) == alone
        assert processes[1].poll() is not None
        annotator("suggest", "shared.senses", "--scheduler", address)
        assert stored(tmp_path / "shared.senses", lexicon) == stored(tmp_path / "alone.senses", lexicon)

        results[:] = [None] * 1000
        assert "scheduler was lost" in annotator(*TAG, "--scheduler", address, fails=True)
        assert unfinished(home)
    assert annotator(*TAG, "--workers", 1) == alone


def test_a_scheduler_that_does_not_answer_gets_one_line(annotator, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        [line] = annotator(*TAG, "--scheduler", address, fails=True).splitlines()
        assert f"no Dask scheduler answers at {address}" in line
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert "sense-annotator[cluster]" in annotator(*TAG, "--scheduler", address, fails=True)

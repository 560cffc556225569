"""Kill a child process in the midst of its work on a project, and see what the file then holds.

The child counts its SQL statements, or only its commits, and speaks up at one drawn by chance. It is killed
up to ten milliseconds later, often inside a commit. Long transactions always give way, as when others wait.
"""

import multiprocessing
import random
import shutil
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from annotator.choice import Choice
from annotator.lexicon import open_lexicon
from annotator.project import backups
from annotator.project.annotators import enrol
from annotator.project.checking import check
from annotator.project.database import Database, journal_of
from annotator.project.decisions import WITHDRAWAL, Change, Decision, Method, record
from annotator.project.documents import list_documents
from annotator.project.edits import Edit
from annotator.project.file import FORMAT, Project
from annotator.project.importing import import_files
from annotator.project.merging import merge
from annotator.project.runs import covered, find_run, suggestions_in
from annotator.project.suggesting import suggest
from annotator.project.tables import target
from annotator.project.undoing import redo, undo
from tests.samples import CELLS, LOANS, MONEY_BANK, RIVER_BANK, RIVERS

_RELEASED = Path(__file__).parent / "project" / "released"
_TARGETS = 300  # in each document of XML
_STANDING = """SELECT standing.target_id, standing.annotator_id, senses, note
    FROM standing JOIN decision ON id = decision_id WHERE decided ORDER BY 1, 2"""


def ask(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def _xml(name, documents):
    word = '<instance id="{}.t000" lemma="bank" pos="NOUN">bank</instance>'
    ids = [[f"{name}.d{d:03}.s{s:03}" for s in range(_TARGETS)] for d in range(documents)]
    texts = ("".join(f'<sentence id="{id}">{word.format(id)}</sentence>' for id in each) for each in ids)
    body = "".join(f'<text id="{name}.d{d:03}">{text}</text>' for d, text in enumerate(texts))
    return f'<corpus lang="en" source="{name}">{body}</corpus>'


def changes(who, targets, sense, note=""):
    made = Decision((sense,), Method.BLIND, note=note) if sense else WITHDRAWAL
    return [Change((id - 1) // _TARGETS + 1, id, who.id, made) for id in targets]


class Job:
    """`work` yields whenever it would tell a user that something is saved."""

    def __init__(self, folder, lexicon):
        self.folder, self.start = folder, folder / "start.senses"
        folder.mkdir()
        self.prepare(lexicon)

    def save(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def prepare(self, lexicon):
        with Project.create(self.start, lexicon) as project:
            import_files(project, [self.save("banks.xml", _xml("banks", 3))])
            self.who = enrol(project, "Ann")
            record(project, self.who, changes(self.who, range(1, 20), MONEY_BANK, "earlier"))

    def state(self, path):
        """What a finished job leaves, however often it was interrupted."""
        return ask(path, _STANDING), ask(path, "SELECT id, lemma, removed FROM target")

    def carry_on(self, project, states, told):
        """`states` are an undisturbed job's, at first and at each yield. `told` is what this one yielded."""
        list(self.work(project))
        assert self.state(project.path) == states[-1]


class Deciding(Job):
    """Key presses, with long steps of decisions and edits that are undone and redone."""

    def work(self, project):
        who, changed = self.who, range(100, 700)
        withdrawals = changes(who, range(560, 700), None)
        removals = [Edit.of(target, id, removed=True) for id in range(560, 700)]
        script = [
            ("long", lambda: record(project, who, changes(who, changed, RIVER_BANK))),
            (
                "long",
                lambda: record(project, who, changes(who, changed[:460], MONEY_BANK) + withdrawals, removals),
            ),
            *[("undo", lambda: undo(project, who))] * 2,
            *[("long", lambda: redo(project, who))] * 2,
        ]
        for at, (kind, step) in enumerate(script):
            for id in range(20 + 4 * at, 24 + 4 * at) if at < 2 else ():
                yield "key"
                record(project, who, changes(who, [id], MONEY_BANK))
            yield kind
            step()
        for id in range(40, 50):
            yield "key"
            record(project, who, changes(who, [id], RIVER_BANK))
        yield "nothing"

    def carry_on(self, project, states, told):
        """Here each yield names what comes next. A long step may stand in part, and then undo clears it."""
        before, after = (states[min(len(told) + n, len(states) - 1)] for n in (0, 1))
        if self.state(project.path) not in (before, after):
            assert told[-1] in ("long", "undo")
            undo(project, self.who)
            assert self.state(project.path) == (after if told[-1] == "undo" else before)
            return "left a long step in part"


class Importing(Job):
    documents = 2  # in a file: with 4, other processes help to read it

    def prepare(self, lexicon):
        super().prepare(lexicon)
        texts = {
            "a.txt": LOANS,
            "b.xml": _xml("b", self.documents),
            "c.txt": RIVERS,
            "d.xml": _xml("d", self.documents // 2),
            "e.txt": CELLS,
        }
        self.files = [self.save(name, text) for name, text in texts.items()]

    def work(self, project):
        for at in (0, 3):
            import_files(project, self.files[at : at + 3])
            record(project, self.who, changes(self.who, [50 + at], RIVER_BANK))
            yield

    def state(self, path):
        query = """SELECT source.name, count(*), sum(target_count) FROM document
            JOIN source ON source.id = source_id WHERE ready GROUP BY 1"""
        return ask(path, _STANDING), ask(path, query)

    def carry_on(self, project, states, told):
        assert set(states[len(told)][1]) <= set(self.state(project.path)[1]) <= set(states[-1][1])
        super().carry_on(project, states, told)


class Suggesting(Job):
    system = "first-sense"

    def prepare(self, lexicon):
        super().prepare(lexicon)
        with Project(self.start, lexicon) as project:
            import_files(project, [self.save(f"{n}.txt", f"{n}. {(LOANS, CELLS)[n % 2]}") for n in range(20)])

    def work(self, project):
        for saved in suggest(project, Choice(self.system)):
            record(project, self.who, changes(self.who, [50], RIVER_BANK))
            yield saved

    def state(self, path):
        with Project(path, open_lexicon()) as project:
            found = (suggestions_in(project, info.id).get(self.system) for info in list_documents(project))
            return [each and each.answers(each.targets.tolist()) for each in found]

    def carry_on(self, project, states, told):
        stored = {id for (id,) in ask(project.path, "SELECT document_id FROM suggestion")}
        assert stored >= {id for saved in told for id in saved}
        run = find_run(project, self.system)
        done = covered(project, run) if run else set()
        again = {id for saved in self.work(project) for id in saved}
        assert Choice(self.system).info.parts or not again & done
        assert self.state(project.path) == states[-1]


class Merging(Job):
    """Two copies come back, with decisions, edits and a document, and the logs have forked."""

    def prepare(self, lexicon):
        super().prepare(lexicon)
        self.files = [shutil.copy(self.start, self.folder / f"{name}.senses") for name in ("Bo", "Cy")]
        for at, file in enumerate(self.files):
            with Project(file, lexicon) as copy:
                who = enrol(copy, file.stem)
                import_files(copy, [self.save(f"{at}.xml", _xml(f"more{at}", 2))])
                record(copy, who, changes(who, range(100, 1300), RIVER_BANK))
                record(copy, who, [], [Edit.of(target, id, lemma="shore") for id in range(60, 90 + at)])
                record(copy, self.who, changes(self.who, range(10 + at, 30), (RIVER_BANK, None)[at]))
        with Project(self.start, lexicon) as project:
            record(project, self.who, changes(self.who, range(15, 25), MONEY_BANK, "meanwhile"))

    def work(self, project):
        for file in self.files:
            backups.back_up(project)
            merge(project, [file])
            yield

    def state(self, path):
        tables = "decision", "edit", "document", "contested"
        return super().state(path), [ask(path, f"SELECT count(*) FROM {table}") for table in tables]


class Upgrading(Job):
    def prepare(self, lexicon):
        shutil.copy(_RELEASED / "format-1.senses", self.start)

    def work(self, project):
        """Opening it was the work."""
        yield

    def state(self, path):
        return ask(path, _STANDING), ask(path, "SELECT count(*) FROM target")

    def carry_on(self, project, states, told):
        assert ask(project.path, "PRAGMA user_version") == [(FORMAT,)]
        assert self.state(project.path) == states[0]
        kept = [backup.file for backup in backups.list_backups() if backup.project == project.path.resolve()]
        assert kept and all(ask(file, "PRAGMA user_version") == [(1,)] for file in kept)
        assert all(self.state(file) == states[0] for file in kept)


JOBS = [Deciding, Importing, Suggesting, Merging, Upgrading]


def _child(job, path, home, pipe, point):
    """Without a point it is left to finish, and also reports each state and how many points it passed."""
    passed, connect, give_way = Counter(), Database._connect, Database.give_way

    def note(database, statement):
        for kind in ["statement"] + ["commit"] * (statement == "COMMIT" and database._begin != "BEGIN"):
            passed[kind] += 1
            if (kind, passed[kind]) == point:
                pipe.send(("now", None))

    def watched(database):
        connection = connect(database)
        if database.path == path and not passed["opened"]:
            passed["opened"] = 1
            connection.set_trace_callback(lambda statement: note(database, statement))
        return connection

    def always_give_way(database):
        database._began = float("-inf")
        give_way(database)

    Database._connect, Database.give_way, backups.home = watched, always_give_way, lambda: home
    with Project(path, open_lexicon()).claim() as project:
        for told in job.work(project):
            with project.reading() as db:
                last = db.exec_driver_sql("SELECT count(*) FROM decision").scalar()
            pipe.send(("told", (told, last, None if point else job.state(path))))
    pipe.send(("end", passed))


def _run(job, path, point, delay):
    """What the child said until it ended, or was killed."""
    method = "forkserver" if "forkserver" in multiprocessing.get_all_start_methods() else "spawn"
    context = multiprocessing.get_context(method)
    context.set_forkserver_preload([__name__, "annotator.project.migrations", "filelock"])
    ours, theirs = context.Pipe(duplex=False)
    shutil.copy(job.start, path)
    child = context.Process(target=_child, args=(job, path, backups.home(), theirs, point))
    child.start()
    theirs.close()
    heard = []
    with ours, suppress(EOFError):
        while True:
            heard.append(ours.recv())
            if heard[-1][0] == "now":
                time.sleep(delay)
                child.kill()
    child.join()
    assert any(kind in ("now", "end") for kind, _ in heard), "the child failed"
    return [value for kind, value in heard if kind == "told"], dict(heard).get("end")


def kill_often(job, lexicon, kills, seed):
    """Returns how often each thing of note happened. A child that ends before it is killed does not count."""
    chance, notes = random.Random(seed), Counter()
    whole, points = _run(job, job.folder / "whole.senses", None, 0)
    states = [job.state(job.start), *(state for *_, state in whole)]
    for trial in count():
        if notes["killed"] == kills:
            return notes
        path, kind = job.folder / f"{trial}.senses", chance.choice(["statement", "commit"])
        told, ended = _run(job, path, (kind, chance.randint(1, points[kind])), chance.uniform(0, 0.01))
        if ended:
            continue
        notes.update(["killed"] + ["left a journal"] * journal_of(path).exists())
        assert not check(path).problems
        log = ask(path, "SELECT uuid, senses FROM decision ORDER BY id")
        earlier = ask(job.start, "SELECT uuid, senses FROM decision ORDER BY id")
        assert log[: len(earlier)] == earlier and len(log) >= max([0, *(length for _, length, _ in told)])
        with Project(path, lexicon).claim() as project:
            notes.update(filter(None, [job.carry_on(project, states, [value for value, *_ in told])]))
        assert not check(path).problems
        path.unlink()

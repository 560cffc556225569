"""Changing, joining, splitting, adding and removing targets. Each verb gives a step to record.

A target keeps its id when its lemma or part of speech changes. Other tokens make another target.
Decisions that no longer make sense are withdrawn in the same step, so undo brings them back.
"""

import uuid
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import insert, select

from annotator.corpus import CONTENT_POS, Document, Target, Word
from annotator.errors import AnnotatorError
from annotator.project.decisions import NO_SENSE, WITHDRAWAL, Change, Step, decisions_in
from annotator.project.documents import Stored, target_row
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.inventory import Inventory
from annotator.project.tables import target
from annotator.project.tasks import inherit
from annotator.text.own_words import spellings


def change_word(project: Project, document_id: int, target_id: int, word: Word) -> Step:
    keys = set(map(project.inventory.key, project.inventory.candidates(*word)))
    standing = decisions_in(project, document_id, [target_id]).get(target_id, {})
    void = [by for by, each in standing.items() if each.flag == NO_SENSE or not keys.issuperset(each.senses)]
    changes = [Change(document_id, target_id, by, WITHDRAWAL) for by in void]
    return Step(changes, [Edit.of(target, target_id, lemma=word.lemma, pos=word.pos)])


def remove(project: Project, document_id: int, target_ids: Collection[int]) -> Step:
    changes = [
        Change(document_id, id, by, WITHDRAWAL)
        for id in target_ids
        for by in decisions_in(project, document_id, [id]).get(id, ())
    ]
    return Step(changes, [Edit.of(target, id, removed=True) for id in target_ids])


def reshape(
    project: Project,
    stored: Stored,
    wanted: Iterable[tuple[Sequence[int], Word]],
    replaced: int | None = None,
) -> Step:
    """Make these targets, in place of `replaced` and of any that share a token with them."""
    pairs = list(zip(stored.target_ids, stored.document.targets, strict=True))
    existing, shapes = (
        {each.tokens: (id, each) for id, each in pairs},
        {tuple(sorted(t)): w for t, w in wanted},
    )
    taken = {token for tokens in shapes for token in tokens}
    gone = [
        id for id, t in pairs if t.tokens not in shapes and (id == replaced or taken.intersection(t.tokens))
    ]
    step = remove(project, stored.id, gone)
    for tokens, word in shapes.items():
        if tokens in existing and existing[tokens][1].word != word:
            step += change_word(project, stored.id, existing[tokens][0], word)
    new = {tokens: word for tokens, word in shapes.items() if tokens not in existing}
    additions = _additions(project, stored, new)
    inherit(project, stored.id, [edit.row_id for edit in additions], gone)
    return step + Step([], additions)


def _additions(project: Project, stored: Stored, shapes: dict[tuple[int, ...], Word]) -> list[Edit]:
    """A target that once had these tokens comes back, with the id that exports know it by."""
    edits = []
    with project.writing() as db:
        dormant = select(target.c.tokens, target.c.id).filter_by(document_id=stored.id, removed=True)
        earlier = {tuple(map(int, tokens.split())): id for tokens, id in db.execute(dormant)}
        for tokens, word in shapes.items():
            if tokens not in earlier:
                row = own_row(stored.id, stored.document, tokens, word) | {"removed": True}
                earlier[tokens] = db.execute(insert(target), row).lastrowid
            edits.append(Edit.of(target, earlier[tokens], removed=False, lemma=word.lemma, pos=word.pos))
    return edits


def own_row(document_id: int, document: Document, tokens: tuple[int, ...], word: Word) -> dict[str, object]:
    """Its id follows from its place, so that copies of a project that both make it agree on that."""
    made = Target("", tokens, *word)
    identity = uuid.uuid5(uuid.NAMESPACE_OID, f"{document.id} {tokens} {document.words(made)!a}")
    named = made._replace(id=f"{document.sentence_of(made).id}.t{identity.hex[:10]}")
    return target_row(document_id, document, named) | {"uuid": identity}


def split(project: Project, stored: Stored, target_id: int) -> Step:
    """Each of a multiword's content words becomes a target."""
    document = stored.document
    whole = stored.target(target_id)
    if len(whole.tokens) < 2:
        raise AnnotatorError(f"“{document.words(whole)}” is one token, so it cannot be split.")
    content = (at for at in whole.tokens if document.tokens[at].pos in (*CONTENT_POS, "PROPN"))
    readings = [((at,), propose(project.inventory, document, [at])) for at in content]
    return reshape(project, stored, [r for r in readings if project.inventory.candidates(*r[1])], target_id)


def propose(inventory: Inventory, document: Document, tokens: Sequence[int]) -> Word:
    """The word that these tokens most likely are: one that has senses, if there is any."""
    tags = [document.tokens[at].pos for at in tokens]
    likeliest = "VERB" if tags[0] == "VERB" else tags[-1] if tags[-1] in CONTENT_POS else "NOUN"
    readings = [
        Word(lemma, pos)
        for pos in dict.fromkeys([likeliest, *CONTENT_POS])
        for lemma in spellings(inventory.lexicon, document, tokens, pos)
    ]
    return next((word for word in readings if inventory.candidates(*word)), readings[0])

"""What each of an open project's actions does."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QApplication, QLineEdit

from annotator.corpus import Word
from annotator.errors import AnnotatorError
from annotator.gui import deciding, editing
from annotator.gui.adjudicate_view import LETTERS
from annotator.gui.dialogs import NoteDialog
from annotator.gui.headword_dialog import HeadwordDialog
from annotator.gui.own_sense_dialogs import AddSenseDialog, EditSenseDialog
from annotator.gui.workspace import Workspace
from annotator.project.concordance import Sort
from annotator.project.decisions import DEFECTIVE, NAME, NO_SENSE, UNSURE, Method
from annotator.wording import one_line


def commands_of(space: Workspace) -> dict[str, Callable[[], object]]:
    session, panel, reading, source, lines = (
        space.session,
        space.panel,
        space.reading,
        space.source,
        space.lines,
    )
    flags = {"no-sense": NO_SENSE, "name": NAME, "defective": DEFECTIVE, "unsure": UNSURE}
    views = {"read": space.page, "report": space.report, "concordance": lines}
    views |= {"profile": space.profile, "browser": space.browser, "gaps": space.gaps}
    views |= {"adjudicate": space.adjudicate, "agreement": space.agreement}
    return {
        "paste": space.transfers.paste,
        "export": space.transfers.export,
        "save-report": space.save_report,
        **{f"save-profile-{kind}": partial(space.profile.save, f".{kind}") for kind in ("html", "csv")},
        "headwords": lambda: HeadwordDialog(space, session).open(),
        "document-details": lambda: space.documents.ask_details(space.chosen_documents),
        "remove-document": lambda: space.documents.remove(space.chosen_documents),
        "undo": session.undo,
        "redo": session.redo,
        "copy": partial(_copy_sentence, space),
        # Deciding
        "accept": panel.accept,
        **{f"sense-{n}": partial(panel.choose, n - 1) for n in range(1, 10)},
        "toggle": panel.toggle,
        **{id: partial(deciding.flag, source, flag) for id, flag in flags.items()},
        "note": partial(_ask_note, space),
        "withdraw": partial(deciding.withdraw, source),
        "filter": panel.filter.setFocus,
        "other-pos": panel.next_part_of_speech,
        "accept-sentence": partial(_accept_sentence, space),
        "accept-bulk": lambda: space.bulk.ask(
            space.word, span.document_id if (span := source.span()) else None
        ),
        "spot-check": space.bulk.resume,
        "list-bulk": partial(_list_bulk, space),
        # Editing
        "edit-target": partial(editing.edit, space, source, adding=False),
        "add-target": partial(editing.edit, space, source, adding=True),
        "join": partial(editing.join_next, source),
        "split": partial(editing.split, source),
        "remove-target": partial(editing.remove, source),
        "add-sense": partial(_add_sense, space),
        "edit-sense": partial(_edit_sense, space),
        # Moving
        "skip": partial(source.skip, 1),
        "skip-back": partial(source.skip, -1),
        "next": partial(reading.step, 1),
        "previous": partial(reading.step, -1),
        **dict.fromkeys(["sense-down", "line-sense-down"], partial(panel.move_highlight, 1)),
        **dict.fromkeys(["sense-up", "line-sense-up"], partial(panel.move_highlight, -1)),
        "next-document": partial(reading.step_document, 1),
        "previous-document": partial(reading.step_document, -1),
        "focus": space.next_pane,
        "search-words": partial(_type_in, space.words.search),
        "look-up": partial(_look_up, space),
        "next-order": space.orders.choose_next,
        **{id: partial(space.go_to, view) for id, view in views.items()},
        # The concordance
        "word-lines": lambda: space.show_word(focus.case.word if (focus := source.focus()) else None),
        **{f"sort-{sort.name.lower()}": partial(lines.sort_by, sort) for sort in Sort},
        "group": lines.toggle_groups,
        "related": space.concordance.toggle_related,
        "widen": lines.table.widen,
        "read-line": partial(_read_line, space),
        # Tasks
        "new-task": lambda: space.desk.sample(space.documents.selected(), top_up=False),
        "top-up": lambda: space.desk.sample(space.documents.selected(), top_up=True),
        "terms": space.desk.change,
        "delete-task": space.desk.delete,
        "hand-out": space.desk.hand_out,
        "merge": space.desk.choose_files,
        "vote": space.vote,
        "publish": space.desk.publish,
        "guidelines": space.toggle_guidelines,
        "next-list": space.adjudicate.next_list,
        **{f"take-{letter}": partial(space.adjudicate.take, at) for at, letter in enumerate(LETTERS)},
        # Systems
        "settings": space.chooser.ask_settings,
        "suggest": partial(space.suggester.run, []),
        "baselines": space.chooser.run_baselines,
    }


def _type_in(field: QLineEdit) -> None:
    field.setFocus()
    field.selectAll()


def _look_up(space: Workspace) -> None:
    if space.view is not space.browser:
        space.go_to(space.lines)
    _type_in(space.browser.query if space.view is space.browser else space.lines.query)


def _read_line(space: Workspace) -> None:
    if span := space.concordance.span():
        space.reading.open_at(span.document_id, span.start)
        space.go_to(space.page)


def _copy_sentence(space: Workspace) -> None:
    sheet, place = space.reading.sheet, space.reading.place
    if sheet and place is not None:
        document = sheet.document
        _, first, stop = document.sentence_of(document.targets[place])
        QApplication.clipboard().setText(
            one_line(document.text[document.tokens[first].start : document.tokens[stop - 1].end])
        )


def _ask_note(space: Workspace) -> None:
    if focus := space.source.focus():
        mine = space.source.mine(focus.case)
        NoteDialog(
            space, mine.note if mine else "", bool(mine), partial(deciding.set_note, space.source)
        ).open()


def _accept_sentence(space: Workspace) -> None:
    """Its listed words. Those with one sense are left out where the annotator passes over them."""
    reading, session = space.reading, space.session
    sheet = reading.sheet
    if not sheet or reading.place is None:
        return
    targets = sheet.document.targets
    _, first, stop = sheet.document.sentence_of(targets[reading.place])
    places = range(*(bisect_left(targets, end, key=lambda target: target.tokens[0]) for end in (first, stop)))
    wanted = (
        p for p in places if reading.holds(p) and len(sheet.candidates(p)) > reading.several_senses_only
    )

    def go_on() -> None:
        reading.place = places[-1]
        reading.skip()

    deciding.accept_unread(session, [sheet.case(place, reading.speaker) for place in wanted], go_on)


def _list_bulk(space: Workspace) -> None:
    census = space.session.counted()
    mine = (target for target in np.flatnonzero(census.mine & (census.words_of > 0)).tolist())
    found = [target for target in mine if census.standing.of(target)[census.who.id].method == Method.BULK]
    space.show_targets(
        "Decided in bulk (Ctrl+A and Del withdraw them)", census.in_order(np.array(found, np.int64))
    )


def _add_sense(space: Workspace) -> None:
    """On a line that is no target, the word offered is what the line has."""
    word, span = space.word, space.concordance.span()
    if space.view is space.lines and span and not space.concordance.focus():
        word = (space.concordance.listing and space.concordance.listing.meant) or Word.of(
            one_line(space.session.texts.of([span.document_id])[span.document_id][span.start : span.stop]),
            "NOUN",
        )
    elif space.view is space.browser and not word and space.browser.query.text().strip():
        word = Word.of(space.browser.query.text().strip(), "NOUN")
    AddSenseDialog(space, space.session, word).open()


def _edit_sense(space: Workspace) -> None:
    """The one that is highlighted, or else the current word's only own sense."""
    inventory, candidate, word = space.session.project.inventory, space.panel.highlighted, space.word
    sense = (
        space.browser.sense
        if space.view is space.browser
        else candidate and inventory.find(candidate.sense.key)
    )
    own = [each for each in inventory.own.values() if each.word == word and not each.retired]
    if sense in inventory.own or len(own) == 1:
        EditSenseDialog(space, space.session, inventory.own.get(sense or 0) or own[0]).open()
    else:
        raise AnnotatorError(
            "highlight an own sense first. The inventory's senses cannot be edited; + adds one of your own."
        )

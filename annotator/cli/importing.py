"""The command that adds documents and labels."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from annotator.cli.options import ProjectPath
from annotator.cli.terminal import progress_bar, say
from annotator.errors import AnnotatorError, FileError
from annotator.wording import counted

if TYPE_CHECKING:
    from annotator.project.loading import Owner


def import_(
    path: ProjectPath,
    files: Annotated[
        list[Path] | None,
        Argument(metavar="FILES", help="Documents, annotated corpora, folders or zip files."),
    ] = None,
    keys: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE", help="A key file or table of labels, for the files given, if any. Repeatable."
        ),
    ] = None,
    annotator: Annotated[
        str | None, Option(metavar="NAME", help="Whose labels they are. For a corpus or .gold.key.txt: gold.")
    ] = None,
    system: Annotated[
        str | None, Option(metavar="NAME", help="The outside system that gave the keys.")
    ] = None,
    lexicon: Annotated[
        str | None,
        Option(metavar="ID", help="The inventory of a new project. See: annotator lexicon list."),
    ] = None,
) -> None:
    """Add documents or keys, creating the project if need be.

    Example: annotator import work.senses test.data.xml --keys test.gold.key.txt --annotator Ann
    """
    from annotator.formats.files import is_project
    from annotator.formats.sources import document_files, gold_keys_beside, is_key_file
    from annotator.project.brought import sample_lexicon
    from annotator.project.documents import list_documents
    from annotator.project.file import is_free
    from annotator.project.loading import load_files
    from annotator.project.opening import open_or_create

    keys = [*(keys or []), *(file for file in files or [] if is_key_file(file))]
    files = [file for file in files or [] if file not in keys]
    owners, bringer = _owners(keys, annotator, system, bool(files))

    is_new, in_vain = is_free(path), False
    if path.suffix.lower() in (".txt", ".xml") and not is_project(path):
        raise FileError(path, "not a project. Name the project first: annotator import NAME.senses FILES")
    try:
        with progress_bar() as progress:
            own = sample_lexicon(files, progress) if is_new and lexicon is None else None
            with open_or_create(path, own.id if own else lexicon, progress) as project:
                try:
                    loaded = load_files(project, files, owners, progress, bringer=bringer)
                finally:
                    in_vain = is_new and bool(files or keys) and not list_documents(project)
    finally:
        if in_vain:
            path.unlink()
    if own and not in_vain:
        say(f"The inventory is {own.id}, made of the sample's own {counted(len(own.keys.all), 'sense')}.")
    for line in loaded.notes + (loaded.summary if files or keys else [f"{path} is ready for documents."]):
        say(line)
    for beside in [] if keys else filter(Path.is_file, {*map(gold_keys_beside, document_files(files))}):
        say(f"{beside} was not loaded. To load it, import again with --keys.")
    for failure in loaded.failures:
        say(f"annotator: {failure}")
    if loaded.failures:
        raise Exit(1)


def _owners(
    keys: list[Path], annotator: str | None, system: str | None, has_documents: bool
) -> tuple[dict[Path, "Owner"], "Owner | None"]:
    """Whose each key file is. With no key file, a name is for the labels that the documents bring."""
    from annotator.formats.verdicts import names_annotators
    from annotator.project.loading import NAMED_INSIDE, NO_KEYS, Owner

    if annotator is not None and system is not None:
        raise AnnotatorError("keys are an annotator's or a system's: give --annotator or --system, not both")
    name = annotator if system is None else system
    unnamed = [file for file in keys if not names_annotators(file)]
    if name is None and not all(file.name.lower().endswith(".gold.key.txt") for file in unnamed):
        raise AnnotatorError("say whose keys these are, with --annotator NAME or --system NAME")
    if name is not None and keys and not unnamed:
        raise FileError(keys[0], "the table names its annotators. Leave out --annotator and --system")
    if name is not None and not keys and not has_documents:
        raise AnnotatorError(NO_KEYS)
    owner = Owner("gold" if name is None else name, is_system=system is not None)
    owners = {file: owner if file in unnamed else NAMED_INSIDE for file in keys}
    return owners, None if keys or name is None else owner

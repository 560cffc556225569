"""The lexicons on this machine, as a table."""

from annotator.lexicon.install import added_lexicons, is_installed, open_lexicon
from annotator.lexicon.lookup import DEFAULT

COLUMNS = ("Id", "Name", "Language", "Senses", "Fingerprint")


def listing() -> list[tuple[str, ...]]:
    """WordNet 3.0 comes first, whether or not it is compiled yet."""
    senses = f"{len(open_lexicon().sense_word):,}" if is_installed() else "on first use"
    return [
        (DEFAULT, "WordNet 3.0", "en", senses, "(the default)"),
        *((e.id, e.title, e.language, f"{len(e.sense_word):,}", f"#{e.digest}") for e in added_lexicons()),
    ]

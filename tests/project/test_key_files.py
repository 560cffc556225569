import pytest

from annotator.project.decisions import decisions_in
from annotator.project.loading import Owner, load_files
from tests.samples import LEND, MONEY_BANK, RIVER_BANK, XML, stored

BANK, RICH = "d000.s000.t000", "d000.s000.t001"
SATELLITE = "plenteous%5:00:00:abundant:00"


@pytest.fixture
def load(project, write):
    xml = write("a.xml", XML.replace('lemma="lend" pos="VERB"', 'lemma="plenteous" pos="ADJ"'))

    def loaded(content):
        notes = load_files(project, [xml], {write("a.key", content): Owner("Ann")}).notes
        first = stored(project)[0]
        found = decisions_in(project, first.id, first.target_ids)
        return {first.target(id).id: by[1].senses for id, by in found.items()}, notes

    return loaded


@pytest.mark.parametrize(
    "content",
    [
        f"{BANK} {MONEY_BANK} {RIVER_BANK}\r\n{RICH} {SATELLITE}\r\n",
        f"\n{BANK}\t{MONEY_BANK}\t{RIVER_BANK}\n\n \n{RICH}\t{SATELLITE}",
        f"{BANK} {MONEY_BANK}\n{RICH} {SATELLITE}\n{BANK} {RIVER_BANK}\n{BANK} {MONEY_BANK}\n",
        f"{BANK} {MONEY_BANK} {RIVER_BANK}\n{RICH} {SATELLITE.replace('%5', '%3')}\n",
        f"{BANK} {MONEY_BANK} {RIVER_BANK}\n{RICH} {SATELLITE.replace('abundant', 'abundant(a)')}\n",
        f"bank.n {BANK} {MONEY_BANK}/0.5 {RIVER_BANK}/0.5\nplenteous.a {RICH} {SATELLITE} !! sure\n",
    ],
    ids=[
        "CRLF",
        "tabs and blank lines",
        "repeated ids",
        "satellite with %3",
        "as in SemCor",
        "lexical sample",
    ],
)
def test_key_files_as_tools_write_them(load, content):
    assert load(content) == ({BANK: (MONEY_BANK, RIVER_BANK), RICH: (SATELLITE,)}, [])


def test_no_line_is_dropped_silently(load):
    lines = (
        f"{BANK} {MONEY_BANK}",
        f"{RICH} no%1:00:00::",
        f"d000.s000.t002 {LEND}",
        "d001.s000.t000",
        f"t9 {LEND}",
    )
    labels, notes = load("\n".join(lines))
    assert [note.split("line ")[1][0] for note in notes] == list("2345")
    assert list(labels) == [BANK, "d000.s000.t002"]

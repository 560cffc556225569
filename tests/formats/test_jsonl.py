from pathlib import Path

import pytest

from annotator.errors import FileError
from annotator.formats.jsonl import jsonl_lines, read_jsonl
from annotator.formats.raganato import read_raganato
from tests.samples import XML

WRITTEN = "".join(jsonl_lines(read_raganato(XML.encode(), Path("a.xml"))))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"text":"River banks', '"text":"The river banks', "line 2: .*not at its offsets"),
        (" & <b>", "", "line 2: .*tokens do not fit"),
        ('"tokens":[3]', '"tokens":[9]', "line 1: .*not among its tokens"),
        ('s000",0,5]', 's000",0,4]', "line 1: .*sentences do not cover"),
        ('"lemma":"lend"', '"lemma":7', "line 1: .*wrong kind"),
        ('"sentences"', '"lines"', "line 1: .*has no 'sentences'"),
        ("annotator 1", "annotator 2", "line 1: .*newer"),
        ("]]}\n", "]]\n", "line 1: expected a whole JSON object"),
    ],
)
def test_an_export_that_was_spoiled_is_refused_with_its_line(old, new, cause):
    with pytest.raises(FileError, match=rf"a\.jsonl, {cause}"):
        list(read_jsonl(WRITTEN.replace(old, new).encode(), Path("a.jsonl")))

import textwrap

from annotator.gui.paragraphs import Setting
from annotator.project.packing import analysis_pieces, offsets_in, pack_analysis
from annotator.text import Analyser

PROSE = "The bank raised its rate on the loan, and the farmers who had borrowed from it were angry. " * 3


def shown(lexicon, text):
    document = Analyser(lexicon).analyse(text, "d")
    setting = Setting(document, offsets_in(analysis_pieces(pack_analysis(document))[1]))
    return [line for paragraph in setting.paragraphs for line in setting.text(paragraph)[0].splitlines()]


def test_hard_wrapped_prose_runs_together_again(lexicon):
    wrapped = textwrap.fill(PROSE, 60)
    assert shown(lexicon, f"{wrapped}\n\n{wrapped}") == [PROSE.strip()] * 2


def test_a_table_keeps_its_lines(lexicon):
    rows = ["Shr 54 cts vs 24 cts", "Net 633,300 vs 300,859", "Sales 15.2 mln vs 13.0 mln"]
    assert shown(lexicon, "\n".join(rows)) == rows

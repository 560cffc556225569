"""Small inputs that several tests share."""

from annotator.project.documents import list_documents, load_document

STORY = "The bank raised its interest rate on the loan. Mary gave up, and walked along the river.\n"
LOANS = (
    "The bank raised its fees. A large bank lent the firm money. The blood bank needs donors.\n\n"
    "They bank with us. Every bank charges interest on a loan.\n"
)
RIVERS = "We sat on the grassy bank of the river. The boat drifted to the far bank, under <b>willows</b>.\n"
CELLS = (
    "The biomarker was found in a cell line. Two biomarkers failed. These cell lines grow fast.\n"
    "Another cell line died, and so did the plant.\n"
)
BANKS = "\n\n".join(
    f"{who} {did} the bank{rest}."
    for who in ("He", "She", "They")
    for did, rest in [("held", ""), ("kept", " all night"), ("took", " at last"), ("had", " that day")]
)

GAMBLING_BANK = "bank%1:21:01::"  # the funds that a dealer holds
MONEY_BANK = "bank%1:14:00::"
RIVER_BANK = "bank%1:17:01::"  # WordNet's first sense
LEND = "lend%2:40:00::"
MONEY = "money%1:21:00::"
RIVER = "river%1:17:00::"  # its only sense

XML = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en" source="small">
<text id="d000">
<sentence id="d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="d000.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<instance id="d000.s000.t001" lemma="lend" pos="VERB">lends</instance>
<instance id="d000.s000.t002" lemma="money" pos="NOUN">money</instance>
<wf lemma="." pos=".">.</wf>
</sentence>
</text>
<text id="d001">
<sentence id="d001.s000">
<instance id="d001.s000.t000" lemma="river" pos="NOUN">River</instance>
<instance id="d001.s000.t001" lemma="bank" pos="NOUN">banks</instance>
<wf lemma="&amp;" pos="CONJ">&amp;</wf>
<wf lemma="&lt;b&gt;" pos="X">&lt;b&gt;</wf>
</sentence>
</text>
</corpus>
"""
GOLD = f"""d000.s000.t000 {MONEY_BANK}
d000.s000.t001 {LEND}
d000.s000.t002 {MONEY}
d001.s000.t000 {RIVER}
d001.s000.t001 {RIVER_BANK}
"""


def stored(project):
    return [load_document(project, info.id) for info in list_documents(project)]

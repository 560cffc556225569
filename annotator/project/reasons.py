"""Other people's reasons for giving no sense, as our flags."""

import re

from annotator.project.decisions import DEFECTIVE, NAME, NO_SENSE, UNSURE, Decision, Method

_WORDINGS = {
    NO_SENSE: r"no (\w+ )?senses?|none|nota|inventory|unlisted|unassignable|(missing|new) sense",
    DEFECTIVE: r"defect\w*|typo|garbled|(bad|broken|wrong) (input|text|token|lemma|pos|tag)",
    NAME: r"name|proper noun|named entity",
    UNSURE: r"unsure|not sure|uncertain|unclear|doubt\w*|(don.?t|do not) know|cannot tell|skip(ped)?",
}
_REASON = re.compile("|".join(rf"\b(?P<flag{n}>{words})\b" for n, words in enumerate(_WORDINGS.values())))


def flag_for(wording: str) -> str | None:
    """The flag of the first reason in it that is known."""
    found = _REASON.search(re.sub(r"[\s_-]+", " ", wording.lower()))
    if not found:
        return UNSURE if wording == "?" else None
    return list(_WORDINGS)[int(str(found.lastgroup).removeprefix("flag"))]


def imported(senses: tuple[str, ...], wording: str = "", note: str = "") -> Decision:
    """A known reason outweighs senses beside it. What the decision cannot hold goes into its note."""
    flag = flag_for(wording) or (None if senses else NO_SENSE)
    parts = wording if wording.lower() != flag else "", " ".join(senses) if flag else "", note
    return Decision(() if flag else senses, Method.IMPORTED, flag, "; ".join(filter(None, parts)))

"""Small inventories, written for these tests."""

import shutil

from annotator.lexicon import locate

GLOSSARY = """\
lemma,part of speech,id,gloss
bank,noun,bank_firm,"a firm that takes deposits, and lends money"
bank,noun,bank_side,the sloping land beside a river
interest rate,noun,rate1,the price of a loan
write off,verb,cancel1,cancel a debt
run,verb,run_manage,be in charge of a business
run,verb,run_move,move fast on foot
stablecoin,noun,coin1,a digital token pegged to a currency
café,noun,cafe1,a small restaurant
"""

# ILI: hypernym's ILI, English words, gloss, Spanish words
_CONCEPTS = {
    "i1": (None, "institution", "an organisation", ""),
    "i2": ("i1", "lender", "an institution that lends", ""),
    "i3": ("i2", "bank", "a lender that takes deposits of money", "banco"),
    "i4": ("i1", "treasury", "an institution that keeps money", "tesoro"),
    "i5": (None, "furniture", "things for a room", "mueble"),
    "i6": ("i5", "bench", "a long seat", "banco"),
    "i7": ("i5", "chair seat", "furniture for one to sit on", "silla"),
    "i8": ("i4", "mint", "a treasury that makes coins", "ceca"),
    "i9": (None, "bank shore", "land beside a river", "orilla"),
}
_RELATED = {"i3": "i4"}


def _lmf(id, language, column, synset, head=""):
    words = {}
    for ili, concept in _CONCEPTS.items():
        for word in concept[column].split():
            words.setdefault(word, []).append(f'<Sense id="{id}-{word}-{ili}" synset="{id}-{ili}"/>')
    entries = [
        f'<LexicalEntry id="{id}-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>{"".join(senses)}'
        "</LexicalEntry>"
        for word, senses in words.items()
    ]
    synsets = [
        f'<Synset id="{id}-{ili}" ili="{ili}" partOfSpeech="n">{synset(ili, *concept)}</Synset>'
        for ili, concept in _CONCEPTS.items()
        if concept[column]
    ]
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">',
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">',
        f'<Lexicon id="{id}" label="Mini {language}" language="{language}" email="" license="" version="1">',
        *[head, *entries, *synsets],
        "</Lexicon></LexicalResource>",
    ]
    return "\n".join(lines)


def _english(ili, above, words, gloss, spanish):
    links = [("hypernym", above), ("also", _RELATED.get(ili))]
    written = (f'<SynsetRelation relType="{kind}" target="mini-{to}"/>' for kind, to in links if to)
    return f"<Definition>{gloss}</Definition>{''.join(written)}"


ENGLISH = _lmf("mini", "en", 1, _english)
SPANISH = _lmf("mini-es", "es", 3, lambda *concept: "", '<Requires id="mini" version="1"/>')


def conllu(*sentences):
    """Of nouns that are their own lemmas."""
    rows = (
        "".join(f"{at}\t{word}\t{word}\tNOUN\t_\t_\t_\t_\t_\t_\n" for at, word in enumerate(each.split(), 1))
        for each in sentences
    )
    return "\n".join(rows) + "\n"


def new_machine(monkeypatch, folder, wordnet=None):
    """A data folder with no inventory in it. Without `wordnet`, none can be found either."""
    monkeypatch.setenv("ANNOTATOR_HOME", str(folder))
    if wordnet:
        (folder / "lexicons" / wordnet.folder.name).mkdir(parents=True)
        for file in wordnet.folder.glob("*.npy"):
            shutil.copyfile(file, folder / "lexicons" / wordnet.folder.name / file.name)
    monkeypatch.setattr(locate, "_usual_places", lambda progress: [])

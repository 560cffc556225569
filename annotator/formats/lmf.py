"""Own senses as a WN-LMF 1.1 extension of WordNet 3.0, or beside another inventory as a lexicon."""

from collections import defaultdict
from collections.abc import Sequence

from lxml import etree

from annotator.corpus import OwnSense
from annotator.formats.safe_xml import NOT_XML
from annotator.lexicon import Lexicon
from annotator.lexicon.plain import POS_LETTERS

BASE = {"id": "omw-en", "version": "1.4"}  # WordNet 3.0, as the Open Multilingual Wordnet publishes it
_DC = "https://globalwordnet.github.io/schemas/dc/"
_DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">'


def extension(id: str, label: str, senses: Sequence[OwnSense], of: Lexicon | None = None) -> str:
    """A sense has its key as `dc:identifier`. A hypernym in WordNet is given by key too, as `dc:relation`,
    because that lexicon's own ids are byte offsets, which differ between its copies."""
    root = etree.Element("LexicalResource", nsmap={"dc": _DC})
    about = {"id": id, "label": _text(label), "language": "en", "email": "", "license": "", "version": "1"}
    if of and not of.is_default:
        lexicon = etree.SubElement(root, "Lexicon", about | {"language": _text(of.language)})
    else:
        lexicon = etree.SubElement(root, "LexiconExtension", about)
        etree.SubElement(lexicon, "Extends", BASE)
    names = {sense.key: f"{id}-{sense.key.split(':')[-2]}" for sense in senses}
    words = defaultdict(list)
    for sense in senses:
        words[sense.lemma, POS_LETTERS[sense.pos]].append(sense.key)
    for (lemma, pos), keys in words.items():
        entry = etree.SubElement(lexicon, "LexicalEntry", id=f"{names[keys[0]]}-entry")
        etree.SubElement(entry, "Lemma", writtenForm=_text(lemma), partOfSpeech=pos)
        for key in keys:
            links = {"id": f"{names[key]}-sense", "synset": names[key], f"{{{_DC}}}identifier": key}
            etree.SubElement(entry, "Sense", links)
    for sense in senses:
        synset = etree.SubElement(
            lexicon, "Synset", id=names[sense.key], ili="", partOfSpeech=POS_LETTERS[sense.pos]
        )
        etree.SubElement(synset, "Definition").text = _text(sense.gloss)
        if sense.hypernym in names:
            etree.SubElement(synset, "SynsetRelation", relType="hypernym", target=names[sense.hypernym])
        elif sense.hypernym:
            synset.set(f"{{{_DC}}}relation", f"hypernym {sense.hypernym}")
        for example in sense.examples:
            etree.SubElement(synset, "Example").text = _text(example)
    body = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_DOCTYPE}\n{body}'


def _text(text: str) -> str:
    return NOT_XML.sub("\ufffd", text)

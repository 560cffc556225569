"""UIMA CAS XMI, with the DKPro Core types of INCEpTION's built-in layers and a layer for word senses."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count

from annotator.corpus import Document
from annotator.formats.safe_xml import escaped

_CORE = "de.tudarmstadt.ukp.dkpro.core.api"
_TEXT = "uima.cas.String"
_LEMMA, _POS = f"{_CORE}.segmentation.type.Lemma", f"{_CORE}.lexmorph.type.pos.POS"
_TYPES = {
    f"{_CORE}.segmentation.type.Sentence": {"id": _TEXT},
    f"{_CORE}.segmentation.type.Token": {"lemma": _LEMMA, "pos": _POS},
    _LEMMA: {"value": _TEXT},
    _POS: {"PosValue": _TEXT, "coarseValue": _TEXT},
    "webanno.custom.WordSense": {"senses": _TEXT, "lemma": _TEXT, "pos": _TEXT, "targetId": _TEXT},
}
_PACKAGES = {
    "cas": "uima.cas",
    "type": f"{_CORE}.segmentation.type",
    "pos": f"{_CORE}.lexmorph.type.pos",
    "custom": "webanno.custom",
}
_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def type_system_lines() -> Iterator[str]:
    yield _DECLARATION
    yield '<typeSystemDescription xmlns="http://uima.apache.org/resourceSpecifier">\n<types>\n'
    for name, features in _TYPES.items():
        yield f"<typeDescription>\n<name>{name}</name>\n<description/>\n"
        yield "<supertypeName>uima.tcas.Annotation</supertypeName>\n<features>\n"
        for feature, kind in features.items():
            about = f"<name>{feature}</name><description/><rangeTypeName>{kind}</rangeTypeName>"
            yield f"<featureDescription>{about}</featureDescription>\n"
        yield "</features>\n</typeDescription>\n"
    yield "</types>\n</typeSystemDescription>\n"


def xmi_lines(document: Document) -> Iterator[str]:
    """Offsets count UTF-16 units. Each part of a split target is an annotation, with the target's id."""
    wide = [at for at, character in enumerate(document.text) if character > "\uffff"]
    ids = count(2)  # after the text's

    def annotation(id: int, kind: str, start: int, end: int, features: str) -> str:
        if wide:
            start, end = start + bisect_left(wide, start), end + bisect_left(wide, end)
        return f'<{kind} xmi:id="{id}" sofa="1" begin="{start}" end="{end}" {features}/>\n'

    spaces = (f'xmlns:{short}="http:///{name.replace(".", "/")}.ecore"' for short, name in _PACKAGES.items())
    yield _DECLARATION
    yield f'<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" {" ".join(spaces)} xmi:version="2.0">\n'
    yield '<cas:NULL xmi:id="0"/>\n'
    for id, first, stop in document.sentences:
        tokens = [token for token in document.tokens[first:stop] if token.start < token.end]
        if tokens:
            yield annotation(
                next(ids), "type:Sentence", tokens[0].start, tokens[-1].end, f'id="{escaped(id)}"'
            )
        for start, end, lemma, pos in tokens:
            lemma_id, pos_id, tag = next(ids), next(ids), escaped(pos)
            yield annotation(lemma_id, "type:Lemma", start, end, f'value="{escaped(lemma)}"')
            yield annotation(pos_id, "pos:POS", start, end, f'PosValue="{tag}" coarseValue="{tag}"')
            yield annotation(next(ids), "type:Token", start, end, f'lemma="{lemma_id}" pos="{pos_id}"')
    for target in document.targets:
        features = (
            f'targetId="{escaped(target.id)}" lemma="{escaped(target.lemma)}" pos="{escaped(target.pos)}"'
        )
        if keys := document.labels.get(target.id):
            features += f' senses="{escaped(" ".join(keys))}"'
        for start, end in document.spans(target):
            yield annotation(next(ids), "custom:WordSense", start, end, features)
    about = f'sofaID="_InitialView" mimeType="text" sofaString="{escaped(document.text)}"'
    yield f'<cas:Sofa xmi:id="1" sofaNum="1" {about}/>\n'
    yield f'<cas:View sofa="1" members="{" ".join(map(str, range(2, next(ids))))}"/>\n</xmi:XMI>\n'

"""Other inventories: python -m tests.benchmarks.inventories DATA [--wordnets PATH...] [--only PART...]"""

import argparse
import os
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from annotator.agreement.scores import score
from annotator.choice import Choice
from annotator.formats.inventories import Adder
from annotator.lexicon import open_lexicon
from annotator.progress import silent
from annotator.systems.serving import obstacle
from annotator.text import Analyser
from annotator.training.labelled import Labelled, Outcomes, suggested_keys
from annotator.training.poorer import as_foreign, as_glossary

PARTS = ("reading", "accuracy")
SYSTEMS = ("first-sense", "ppr", "wsd-tm", "encoder", "combined")


def glossary(senses):
    rows = (f'word{at // 3},noun,s{at},"the meaning, number {at}, of a word"' for at in range(senses))
    return "\n".join(["lemma,pos,id,gloss", *rows])


def wordnet(senses):
    entry = (
        '<LexicalEntry id="e{0}"><Lemma writtenForm="word{1}" partOfSpeech="n"/>'
        '<Sense id="s{0}" synset="c{0}"/></LexicalEntry>'
    )
    synset = (
        '<Synset id="c{0}" ili=""><Definition>meaning {0}</Definition>'
        '<SynsetRelation relType="hypernym" target="c{1}"/></Synset>'
    )
    rows = (each.format(at, at // 3) for each in (entry, synset) for at in range(senses))
    head = '<LexicalResource><Lexicon id="w" label="W" language="en" email="" license="" version="1">'
    return "\n".join([head, *rows, "</Lexicon></LexicalResource>"])


def added(path):
    began = time.process_time()
    lexicon = list(Adder(silent).add([path]))[-1].lexicon
    print(
        f"{path.name}: {len(lexicon.sense_word):,} senses added in {time.process_time() - began:.1f} s of CPU"
    )
    return lexicon


def accuracy(lexicon, texts):
    """On the targets whose gold has a key that the inventory has too."""
    known = {id for id, keys in texts.gold.items() if any(lexicon.find(key) is not None for key in keys)}
    texts = texts.only(lambda target: target.id in known)
    print(f"{lexicon.title}: {len(texts.gold):,} targets")
    for choice in map(Choice, SYSTEMS):
        if not obstacle(choice.info, lexicon):
            results = list(choice.load(lexicon).suggest(texts.documents))
            f1 = score(texts.gold, suggested_keys(lexicon, texts.documents, results)).f1
            error = Outcomes.of(lexicon, texts, results).calibration_error()
            print(f"  {choice.system}: F1 {100 * f1:.1f}, calibration error {100 * error:.1f}")
    if lexicon.is_english:
        analyser, found = Analyser(lexicon), 0
        for gold in (replace(each, text=each.text.replace("\n", " ")) for each in texts.documents):
            raw = analyser.analyse(gold.text, gold.id)
            targets = {(*raw.spans(target), target.word) for target in raw.targets}
            found += sum((*gold.spans(t), t.word) in targets for t in gold.targets if t.id in known)
        print(f"  targets found in the raw text: {found / len(known):.1%}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.inventories", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds all-words/")
    parser.add_argument("--wordnets", type=Path, nargs="+", default=[], help="English ones, with sense keys")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="measure just these")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    default, texts = open_lexicon(), Labelled.read(arguments.data / "all-words" / "ALL.data.xml")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["ANNOTATOR_HOME"], scratch = folder, Path(folder)
        (scratch / "lexicons").mkdir()
        (scratch / "lexicons" / default.folder.name).symlink_to(default.folder)
        for size in (10_000, 100_000) if "reading" in arguments.only else ():
            for name, write in [("glossary.csv", glossary), ("wordnet.xml", wordnet)]:
                (scratch / name).write_text(write(size))
                added(scratch / name)
        lexicons = list(map(added, arguments.wordnets))
        if "accuracy" in arguments.only:
            lexicons += (
                as_glossary(default, texts.documents, scratch / "a"),
                as_foreign(default, scratch / "b"),
            )
            for lexicon in lexicons:
                accuracy(lexicon, texts)


if __name__ == "__main__":
    main()

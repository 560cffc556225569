"""Accuracy and speed of the text analysis: python -m tests.benchmarks.text DATA [--nltk]"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from annotator.corpus import Document, Target
from annotator.formats.raganato import read_raganato
from annotator.formats.semcor import read_semcor
from annotator.lexicon import open_lexicon
from annotator.text import Analyser
from annotator.text.vocabulary import Vocabulary
from annotator.training.examples import examples, has_all_words, is_held_out
from annotator.training.masc import read_masc
from tests.benchmarks.inputs import first_words, reuters

OURS = """
import sys
from annotator.lexicon import open_lexicon
from annotator.text import Analyser
Analyser(open_lexicon()).analyse(sys.stdin.read(), "d")
"""
NLTK = """
import pickle, sys
from nltk.tokenize import NLTKWordTokenizer
splitter, tagger = pickle.load(open(sys.argv[1], "rb"))
for sentence in splitter.tokenize(sys.stdin.read()):
    tagger.tag(NLTKWordTokenizer().tokenize(sentence))
"""


class Tally:
    """Named shares."""

    def __init__(self) -> None:
        self.right: Counter[str] = Counter()
        self.total: Counter[str] = Counter()

    def add(self, name: str, right: bool) -> None:
        self.right[name] += right
        self.total[name] += 1

    def show(self, title: str) -> None:
        print(title)
        for name, total in sorted(self.total.items()):
            print(f"  {name:52}{100 * self.right[name] / total:6.1f}% of {total:,}")


def span(document: Document, target: Target) -> tuple[int, int]:
    """A last full stop does not count: corpora differ on whether it belongs to an abbreviation."""
    start, end = document.tokens[target.tokens[0]].start, document.tokens[target.tokens[-1]].end
    return start, end - (document.text[end - 1] == ".")


def is_name(document: Document, target: Target) -> bool:
    return document.tokens[target.tokens[0]].pos == "PROPN"


def count_targets(gold: Document, found: Document, tally: Tally, complete: bool) -> None:
    """`complete` says that gold has every content word, so that precision can be had."""
    ours = {(span(found, target), target.lemma, target.pos) for target in found.targets}
    theirs = {(span(gold, t), t.lemma.lower(), t.pos) for t in gold.targets if not is_name(gold, t)}
    for target in theirs:
        tally.add("gold targets recovered", target in ours)
        if "_" in target[1]:
            tally.add("gold multiwords recovered", target in ours)
    for split in (t for t in gold.targets if len(gold.spans(t)) > 1):
        tally.add("gold split multiwords recovered", (span(gold, split), split.lemma, split.pos) in ours)
    if not complete:
        return
    for target in ours:
        tally.add("our targets that are gold", target in theirs)
        if "_" in target[1]:
            tally.add("our multiwords that are gold", target in theirs)
    ends = {end for (_, end), _, _ in ours}
    for target in gold.targets:
        if is_name(gold, target) and target.lemma == "person":
            tally.add("names of people left alone", span(gold, target)[1] not in ends)


def count_sentences(gold: Document, starts: Iterable[int], tally: Tally) -> None:
    """Only inside paragraphs: a blank line is no test."""
    paragraphs = {token.start for token in gold.tokens if gold.text[: token.start][-1:] in ("", "\n")}
    theirs = {gold.tokens[sentence.first].start for sentence in gold.sentences} - paragraphs
    ours = set(starts) - paragraphs
    for start in theirs:
        tally.add("gold sentence starts found", start in ours)
    for start in ours:
        tally.add("our sentence starts that are gold", start in theirs)


def count_tags(gold: Document, vocabulary: Vocabulary, tags: Iterable[str], tally: Tally) -> None:
    expected = (tag for example in examples(gold, vocabulary) for tag in example.tagged().tags)
    for right, tag in zip(expected, tags, strict=True):
        if right:
            tally.add("tags right", tag == right)


def all_words(data: Path, name: str) -> Iterator[Document]:
    """With nothing to show where sentences end but their punctuation."""
    path = data / "all-words" / f"{name}.data.xml"
    for document in read_raganato(path.read_bytes(), path):
        yield replace(document, text=document.text.replace("\n", " "))


def accuracy(analyser: Analyser, vocabulary: Vocabulary, sets: dict[str, list[Document]]) -> None:
    for name, documents in sets.items():
        tally = Tally()
        for gold in documents:
            found = analyser.analyse(gold.text, gold.id)
            count_targets(gold, found, tally, complete="SemCor" in name)
            if "MASC" not in name:
                count_sentences(gold, (found.tokens[s.first].start for s in found.sentences), tally)
            if "held out" in name:
                count_tags(gold, vocabulary, (token.pos for token in found.tokens), tally)
        tally.show(name)


def fresh_process(script: str, text: str, *arguments: str) -> None:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        subprocess.run([sys.executable, "-c", script, *arguments], input=text, text=True, check=True)
        times.append(time.perf_counter() - start)
    print(f"  {'1,000 words in a fresh process, median of 7':52}{statistics.median(times):6.2f} s")


def timed(name: str, analyse: Callable[[str], int], texts: list[str]) -> None:
    start = time.process_time()
    tokens = sum(map(analyse, texts))
    seconds = time.process_time() - start
    print(f"  {name:52}{seconds:6.2f} s of CPU, {tokens:,} tokens, {tokens / seconds:,.0f} a second")


def speed(stories: list[str]) -> None:
    print("Speed")
    whole = "\n".join(stories)
    fresh_process(OURS, first_words(whole, 1000))
    calls: list[float] = []
    for name, texts in {
        "20,000 words in one document": [first_words(whole, 20_000)],
        "200,000 words in one document": [first_words(whole, 200_000)],
        "the same in one line with no full stops": [" ".join(whole.replace(".", "").split()[:200_000])],
        f"{len(stories):,} Reuters stories": stories,
    }.items():

        def analyse(text: str, analyser: Analyser = Analyser(open_lexicon())) -> int:  # noqa: B008
            return len(analyser.analyse(text, "d", lambda *_: calls.append(time.process_time())).tokens)

        calls.clear()
        timed(name, analyse, texts)
        print(f"    longest wait for progress: {max(b - a for a, b in pairwise(calls)):.2f} s")


def nltk_baseline(
    training: list[Document], sets: dict[str, list[Document]], vocabulary: Vocabulary, stories: list[str]
) -> None:
    """Punkt and the perceptron tagger, trained on our data. They give no lemmas, names or multiwords."""
    import pickle

    from nltk.tag import PerceptronTagger
    from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

    splitter = PunktSentenceTokenizer("\n\n".join(document.text for document in training))
    tagger = PerceptronTagger(load=False)
    random.seed(0)
    sentences = (example for document in training for example in examples(document, vocabulary))
    tagged = ([pair for pair in zip(*example.tagged(), strict=True) if pair[1]] for example in sentences)
    tagger.train([sentence for sentence in tagged if sentence], nr_iter=5)
    for name, documents in sets.items():
        tally = Tally()
        for gold in documents:
            if "MASC" not in name:
                count_sentences(gold, (start for start, _ in splitter.span_tokenize(gold.text)), tally)
            if "held out" in name:
                tags = (tag for e in examples(gold, vocabulary) for _, tag in tagger.tag(e.passage.forms))
                count_tags(gold, vocabulary, tags, tally)
        tally.show(f"NLTK: {name}")

    print("NLTK: speed")
    whole = "\n".join(stories)
    with tempfile.TemporaryDirectory() as folder:
        weights = Path(folder, "weights")
        weights.write_bytes(pickle.dumps((splitter, tagger)))
        fresh_process(NLTK, first_words(whole, 1000), str(weights))
    words = NLTKWordTokenizer().tokenize

    def analyse(text: str) -> int:
        return sum(len(tagger.tag(words(sentence))) for sentence in splitter.tokenize(text))

    timed("200,000 words in one document", analyse, [first_words(whole, 200_000)])
    timed(f"{len(stories):,} Reuters stories", analyse, stories)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.text", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds all-words/ and corpora/")
    parser.add_argument("--nltk", action="store_true", help="also train and measure NLTK's pipeline")
    arguments = parser.parse_args()
    corpora = arguments.data / "corpora"
    semcor = [document for document, _ in read_semcor(corpora / "semcor.zip") if has_all_words(document)]
    masc = list(read_masc(corpora / "masc_tagged.zip"))
    stories = reuters(arguments.data)
    sets = {
        "SemCor, held out": list(filter(is_held_out, semcor)),
        "MASC, held out": list(filter(is_held_out, masc)),
        "semeval2007": list(all_words(arguments.data, "semeval2007")),
        "ALL": list(all_words(arguments.data, "ALL")),
    }
    lexicon = open_lexicon()
    vocabulary = Vocabulary(lexicon)
    accuracy(Analyser(lexicon), vocabulary, sets)
    speed(stories)
    if arguments.nltk:
        nltk_baseline([d for d in semcor + masc if not is_held_out(d)], sets, vocabulary, stories)


if __name__ == "__main__":
    main()

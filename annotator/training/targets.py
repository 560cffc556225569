"""Learn from SemCor which words are names, which are joined, and which lemma a form has."""

from collections import Counter, defaultdict

from annotator.text.linear import Linear, encode
from annotator.text.matching import Matcher
from annotator.text.multiwords import match_features
from annotator.text.names import find_runs, run_features
from annotator.text.vocabulary import Vocabulary
from annotator.training.examples import Example
from annotator.training.fitting import fit

NAMES_COST = 0.05
MULTIWORDS_COST = 0.05


def train_names(examples: list[Example], vocabulary: Vocabulary) -> Linear:
    rows, labels = [], []
    for example in examples:
        for run in find_runs(example.passage, vocabulary):
            rows.append(run_features(run, vocabulary))
            labels.append(name_kind(example, run.stop - 1, vocabulary))
    return fit(encode(rows), labels, NAMES_COST)


def name_kind(example: Example, at: int, vocabulary: Vocabulary) -> str:
    target = example.targets[at]
    if example.document.tokens[example.tokens[at]].pos == "PROPN":
        return "person" if target and target.lemma == "person" else "other"
    entry = vocabulary.entry(target.lemma if target else "")
    return "person" if entry.person and not entry.proper and not entry.common else "words"


def train_multiwords(all_words: list[Example], verbs_only: list[Example], vocabulary: Vocabulary) -> Linear:
    matcher = Matcher(vocabulary)
    rows, labels = [], []
    for examples in (all_words, verbs_only):
        for example in examples:
            for match in matcher.adjacent(example.passage):
                first, last = match.places[0], match.places[-1]
                joined = example.covers(first, last)
                within = example.tokens[first] == example.tokens[last] and not joined
                if not within and (examples is all_words or match.pos == "VERB"):
                    target = example.targets[first]
                    rows.append(match_features(example.passage, match))
                    labels.append("join" if joined and (not target or target.pos == match.pos) else "apart")
    return fit(encode(rows), labels, MULTIWORDS_COST)


def train_lemmas(examples: list[Example], vocabulary: Vocabulary) -> dict[str, str]:
    """The forms whose lemma is mostly not the commonest that fits: arms, but not glasses."""
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for example in examples:
        for word, target in zip(example.passage.lower, example.targets, strict=True):
            if target and target.lemma in vocabulary.entry(word).lemmas.get(target.pos, ()):
                counts[word, target.pos][target.lemma] += 1
    return {
        f"{word} {pos}": lemma
        for (word, pos), lemmas in counts.items()
        for lemma, count in lemmas.most_common(1)
        if count > lemmas[vocabulary.entry(word).lemmas[pos][0]] + 1
    }

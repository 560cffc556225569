"""The encoder and `combined`, without and with decisions: python -m tests.benchmarks.combined DATA"""

import argparse
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np

from annotator.agreement.scores import score
from annotator.choice import Choice
from annotator.formats.keys import read_keys
from annotator.formats.semcor import read_semcor
from annotator.lexicon import open_lexicon
from annotator.systems.learning import Learning, Order
from annotator.systems.mixing import Mix
from annotator.systems.network import shipped_network
from annotator.systems.windows import definition
from annotator.text import Analyser
from annotator.training.development import DOMAINS, is_for_tuning
from annotator.training.labelled import Labelled, Outcomes
from annotator.training.trials import Trial
from tests.benchmarks.missing_senses import missing_senses
from tests.benchmarks.systems_accuracy import answers, row
from tests.benchmarks.text import span

SEEDS = 5
PARTS = ("learning", "rare", "raw", "glosses", "missing")


def accuracy(outcomes):
    return outcomes.suggestions()[1].mean()


def learning(lexicon, sets):
    """`sets` has ALL, the domains, and the domains scored only on the words from n to z."""
    trials = {name: Trial.of(lexicon, texts) for name, texts in sets.items()}
    for name in DOMAINS:
        late = np.array([not is_for_tuning(d.targets[0]) for d in sets[name].documents])
        trials[f"{name} n-z"] = trials[name].part(np.flatnonzero(late[trials[name].evidence.documents]))
    mix, rates = Mix.load(), Learning.load()

    def after(trial, order, share, seed=0):
        """The outcomes on the rest: all of it, and its targets with several senses."""
        learner = trial.learner(mix, rates)
        if order:
            given = trial.review(learner, order, share)
        else:
            given = np.random.default_rng(seed).permutation(trial.scored)[: round(share * len(trial.scored))]
            trial.teach(learner, given.tolist())
        return [
            trial.outcomes(learner.probabilities, np.setdiff1d(rows, given))
            for rows in (trial.scored, trial.several)
        ]

    print("combined: F1 on the targets that are not labelled")
    row("", trials)
    row("no decisions", (accuracy(after(t, None, 0)[0]) for t in trials.values()))
    tenth = {name: [after(t, None, 0.1, seed) for seed in range(SEEDS)] for name, t in trials.items()}
    row(
        f"one in ten, mean of {SEEDS} draws",
        (np.mean([accuracy(o) for o, _ in each]) for each in tenth.values()),
    )

    print("Right, the answered included, after one in ten of the targets with several senses")
    for order in Order:
        row(order, (0.1 + 0.9 * accuracy(after(t, order, 0.1)[1]) for t in trials.values()))

    print("Review share to 95%")
    for order in Order:
        row(
            order,
            (
                len(t.review(t.learner(mix, rates), order, goal=0.95)) / len(t.several)
                for t in trials.values()
            ),
        )
    still = Learning(0, 0, 0, 0, 0)
    row(
        "doubt, with no learning",
        (
            len(t.review(t.learner(mix, still), Order.DOUBT, goal=0.95)) / len(t.several)
            for t in trials.values()
        ),
    )

    print("Expected calibration error on the rest, over targets with several senses")
    row("", ["ALL", "domains", "n to z", *DOMAINS])
    for title, order, share in [
        ("no decisions", None, 0),
        *((f"{share:.0%} at random", None, share) for share in (0.1, 0.3)),
        *((f"{share:.0%}, least confident first", Order.DOUBT, share) for share in (0.1, 0.3)),
    ]:
        found = {name: after(trial, order, share)[1] for name, trial in trials.items()}
        pools = [["ALL"], DOMAINS, [f"{name} n-z" for name in DOMAINS], *([name] for name in DOMAINS)]
        row(title, (Outcomes.joined([found[name] for name in pool]).calibration_error() for pool in pools))


def rare(lexicon, data, texts):
    print("F1 on ALL, where no gold sense is the first, or is in SemCor; and how often the first is chosen")
    seen = {
        key
        for _, labels in read_semcor(data / "corpora" / "semcor.zip")
        for keys in labels.values()
        for key in keys
    }
    targets = {target.id: target for document in texts.documents for target in document.targets}
    first = {id: lexicon.keys[lexicon.candidates(t.lemma, t.pos)[0]] for id, t in targets.items()}
    several = {id for id, t in targets.items() if len(lexicon.candidates(t.lemma, t.pos)) > 1}
    unseen = {id: keys for id, keys in texts.gold.items() if seen.isdisjoint(keys)}
    parts = [
        texts.gold,
        {id: keys for id, keys in texts.gold.items() if first[id] not in keys},
        unseen,
        {id: keys for id, keys in unseen.items() if id in several},
    ]
    keys = {
        name: answers(lexicon, Choice(name).load(lexicon), texts)
        for name in ("combined", "encoder", "wsd-tm", "ppr")
    }
    keys |= {
        path.name: read_keys(path)
        for path in sorted((data / "system-keys").iterdir())
        if path.name[:3] in ("bem", "esc")
    }
    row("", ["ALL", "not first", "unseen", "of several", "first chosen"])
    row("targets", (f"{len(part):,}" for part in parts))
    for name, found in keys.items():
        row(
            name,
            [
                *(score(gold, found).f1 for gold in parts),
                np.mean([first[id] in found.get(id, ()) for id in several]),
            ],
        )


def raw(lexicon, texts):
    print("Gold targets of ALL that get a right sense")
    analyser, system = Analyser(lexicon), Choice("combined").load(lexicon)
    prose = [analyser.analyse(document.text.replace("\n", " "), document.id) for document in texts.documents]
    found, right = answers(lexicon, system, Labelled(prose, {})), 0
    for gold, ours in zip(texts.documents, prose, strict=True):
        said = {span(ours, target): found.get(target.id, ("",))[0] for target in ours.targets}
        right += sum(said.get(span(gold, target)) in texts.gold[target.id] for target in gold.targets)
    given = score(texts.gold, answers(lexicon, system, texts)).recall
    row("", ["gold tokens", "raw text", "ratio"])
    row("combined", [given, right / len(texts.gold), right / len(texts.gold) / given])


def glosses(lexicon, sets):
    """As for senses that a user adds, though training has seen these."""
    print("F1 of the encoder with every sense read from its definition alone")
    network = shipped_network()

    def defined(lexicon, senses):
        texts = [definition(lexicon, synset) for synset in lexicon.sense_synset[senses]]
        return network.definitions(texts).reshape(-1, 256)

    row("", sets)
    with patch.object(network, "senses", defined):
        row(
            "encoder",
            (score(t.gold, answers(lexicon, Choice("encoder").load(lexicon), t)).f1 for t in sets.values()),
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.combined", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds all-words/, domains/ and corpora/")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="measure just these")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    data, lexicon = arguments.data, open_lexicon()
    domains = {name: Labelled.read(data / "domains" / f"{name}.data.xml") for name in DOMAINS}
    sets = {"ALL": Labelled.read(data / "all-words" / "ALL.data.xml"), **domains}
    parts = {
        "learning": lambda: learning(lexicon, sets),
        "rare": lambda: rare(lexicon, data, sets["ALL"]),
        "raw": lambda: raw(lexicon, sets["ALL"]),
        "glosses": lambda: glosses(lexicon, sets),
        "missing": lambda: missing_senses(lexicon, domains),
    }
    for name in arguments.only:
        parts[name]()


if __name__ == "__main__":
    main()

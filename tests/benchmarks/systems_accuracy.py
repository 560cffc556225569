"""How often the systems are right, and whether they know it."""

from collections.abc import Iterable
from pathlib import Path
from unittest.mock import patch

import numpy as np

from annotator.agreement.scores import score
from annotator.choice import Choice
from annotator.corpus import Labels
from annotator.lexicon import Lexicon
from annotator.systems import thesaurus
from annotator.systems.catalogue import SYSTEMS
from annotator.systems.matrices import read_only
from annotator.systems.pagerank import full_series
from annotator.training.development import is_for_tuning
from annotator.training.labelled import Labelled, Outcomes, suggested_keys

SETS = ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015")


def every_choice(data: Path) -> Iterable[Choice]:
    for info in SYSTEMS:
        yield Choice(info.name, corpus=data / "corpora" / "semcor.zip" if info.corpus == "labelled" else None)
        if "as-printed" in info.complete({}):
            yield Choice(info.name, {"as-printed": True})


def answers(lexicon: Lexicon, system, texts: Labelled) -> Labels:
    return suggested_keys(lexicon, texts.documents, system.suggest(texts.documents))


def row(name: str, cells: Iterable[float | str]) -> None:
    print(f"  {name:36}", *(f"{c:>12}" if isinstance(c, str) else f"{100 * c:12.1f}" for c in cells), sep="")


def all_words(lexicon: Lexicon, data: Path, texts: Labelled) -> None:
    print("F1 on ALL, and on each set within it")
    parts = [texts.only(lambda target, name=name: target.id.startswith(name)).gold for name in SETS]
    row("", [*SETS, "ALL"])
    for choice in every_choice(data):
        found = answers(lexicon, choice.load(lexicon), texts)
        row(choice.label, (score(gold, found).f1 for gold in [*parts, texts.gold]))
    seeds = [answers(lexicon, Choice("wsd-tm", seed=seed).load(lexicon), texts) for seed in range(5)]
    row("wsd-tm on ALL, seeds 0 to 4", (score(texts.gold, found).f1 for found in seeds))


def domains(lexicon: Lexicon, data: Path, sets: dict[str, Labelled], reuters: Path) -> None:
    print("F1 on the domains, each a project of its own: all words, then those from n to z")
    with_reuters = (Choice(info.name, corpus=reuters) for info in SYSTEMS if info.corpus == "raw")

    def f1s(choice: Choice) -> list[float]:
        system = choice.load(lexicon)
        found = [(texts, answers(lexicon, system, texts)) for texts in sets.values()]
        late = [(texts.only(lambda target: not is_for_tuning(target)), keys) for texts, keys in found]
        return [score(texts.gold, keys).f1 for texts, keys in found + late]

    row("", [*sets, *sets])
    for choice in *every_choice(data), *with_reuters:
        row(choice.label, f1s(choice))
    with patch.object(thesaurus, "ENOUGH", 0):
        row("ppr-related, from Reuters alone", f1s(Choice("ppr-related", corpus=reuters)))


def calibration(lexicon: Lexicon, sets: dict[str, Labelled]) -> None:
    print("Expected calibration error, over targets with several senses")
    row("", sets)
    for name in "combined", "encoder", "wsd-tm", "ppr":
        system = Choice(name).load(lexicon)
        outcomes = (Outcomes.of(lexicon, texts, system.suggest(texts.documents)) for texts in sets.values())
        row(name, (each.calibration_error() for each in outcomes))


def against_exact(lexicon: Lexicon, texts: Labelled) -> None:
    """The exact solve sums PageRank's series. The tests check that against a direct solve."""
    print("The same choice as with an exact solve, on ALL")
    several = texts.only(lambda target: len(lexicon.candidates(target.lemma, target.pos)) > 1)
    row("", ["all targets", "several", "exact F1"])
    for choice in Choice("ppr"), Choice("ppr", {"as-printed": True}):
        system = choice.load(lexicon)
        quick = answers(lexicon, system, texts)
        system.graph = read_only(system.graph._replace(series=full_series().astype(np.float32)))
        exact = answers(lexicon, system, texts)
        same = [np.mean([quick.get(id) == exact.get(id) for id in each.gold]) for each in (texts, several)]
        row(choice.label, [*same, score(texts.gold, exact).f1])

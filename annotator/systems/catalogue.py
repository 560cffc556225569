"""The list of systems and their settings. Quick to import: a system's own module loads when it is used."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from annotator.errors import AnnotatorError
from annotator.progress import Progress, silent

if TYPE_CHECKING:
    from annotator.systems.base import SettingValue, Setup, System

_SWITCH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Setting:
    name: str
    default: bool | int | float
    help: str
    least: float = 0
    most: float = 1

    def parse(self, given: "SettingValue") -> "SettingValue":
        try:
            if isinstance(self.default, bool):
                return _SWITCH[str(given).lower()]
            value = type(self.default)(given)
            if self.least <= value <= self.most:
                return value
        except (KeyError, ValueError):
            pass
        kinds = {bool: "true or false", int: "a whole number", float: "a number"}
        bounds = "" if isinstance(self.default, bool) else f" from {self.least:g} to {self.most:g}"
        raise AnnotatorError(f"{self.name} must be {kinds[type(self.default)]}{bounds}, not “{given}”")


@dataclass(frozen=True)
class SystemInfo:
    name: str
    title: str
    summary: str
    implementation: str  # module:class, within this package
    main: bool = False  # offered first; the others are baselines
    pooled: bool = False  # a document's results depend on the project's other documents
    parts: tuple[str, ...] = ()  # the systems that it mixes, the encoder first
    settings: tuple[Setting, ...] = ()
    corpus: Literal["raw", "labelled"] | None = None  # raw text is optional, a labelled corpus is needed
    revision: int = 1  # raise it when a release changes the results, so that stored ones are made again

    def complete(self, given: Mapping[str, "SettingValue"]) -> dict[str, "SettingValue"]:
        """The given settings checked, and the defaults of the rest."""
        names = [setting.name for setting in self.settings]
        for name in given.keys() - names:
            raise AnnotatorError(f"{self.name} has no setting “{name}”. It has: {', '.join(names) or 'none'}")
        return {s.name: s.parse(given.get(s.name, s.default)) for s in self.settings}

    def load(self, setup: "Setup", progress: Progress = silent) -> "System":
        module, name = self.implementation.split(":")
        system: System = getattr(import_module(f"annotator.systems.{module}"), name)(setup, progress)
        return system


RELATED_WORDS = Setting("related-words", 50, "How many words to take from the thesaurus", 1, 200)

SYSTEMS = (
    SystemInfo(
        "combined",
        "Combined",
        "The encoder, PageRank and WSD-TM together, adapted to the project and learning from its decisions",
        "combined:Combined",
        main=True,
        pooled=True,
        parts=("encoder", "ppr", "wsd-tm"),
    ),
    SystemInfo(
        "encoder",
        "Encoder",
        "A transformer that matches each target's context with the glosses of its senses",
        "encoder:Encoder",
        main=True,
    ),
    SystemInfo(
        "wsd-tm",
        "WSD-TM",
        "A topic model over the lexicon's senses, with the whole document as context",
        "wsd_tm:WsdTm",
        main=True,
        settings=(
            Setting("sweeps", 20, "Passes of the sampler over a document", 1, 10_000),
            Setting("as-printed", False, "Sample as the paper prints it, with no prior over senses"),
        ),
    ),
    SystemInfo(
        "ppr",
        "PageRank",
        "Personalised PageRank over the lexicon's graph, word to word",
        "ppr:Ppr",
        main=True,
        settings=(
            Setting("as-printed", False, "Sum the PageRanks over a sentence, as the paper and UKB do"),
        ),
    ),
    SystemInfo(
        "first-sense",
        "First sense",
        "The lexicon's first sense, whatever the context",
        "first_sense:FirstSense",
        main=True,
    ),
    SystemInfo(
        "ppr-plain",
        "PageRank, one walk per context",
        "Personalised PageRank with the target among its own context",
        "ppr_plain:PprPlain",
    ),
    SystemInfo(
        "ppr-static",
        "Static PageRank",
        "The sense that ranks highest in the lexicon's graph, whatever the context",
        "ppr_static:PprStatic",
    ),
    SystemInfo(
        "ppr-maxsense",
        "PageRank, commonest choice",
        "For each word, the sense that PageRank chooses most often in the project",
        "ppr_pooled:PprMaxsense",
        pooled=True,
    ),
    SystemInfo(
        "ppr-all-in-one",
        "PageRank, all contexts in one",
        "For each word, PageRank on all its contexts in the project together",
        "ppr_pooled:PprAllInOne",
        pooled=True,
    ),
    SystemInfo(
        "ppr-related",
        "PageRank, related words",
        "For each word, PageRank from the words used most like it in the domain",
        "ppr_related:PprRelated",
        pooled=True,
        settings=(RELATED_WORDS,),
        corpus="raw",
        revision=2,
    ),
    SystemInfo(
        "ppr-related-context",
        "PageRank, related words and context",
        "PageRank from the domain's related words and each target's context",
        "ppr_related:PprRelatedContext",
        pooled=True,
        settings=(RELATED_WORDS,),
        corpus="raw",
        revision=2,
    ),
    SystemInfo(
        "predominant",
        "Predominant sense",
        "For each word, the sense nearest to the words used most like it in the domain",
        "predominant:Predominant",
        pooled=True,
        settings=(RELATED_WORDS,),
        corpus="raw",
        revision=2,
    ),
    SystemInfo(
        "centrality",
        "Degree centrality",
        "The sense with the most links towards the senses of the context",
        "centrality:Centrality",
    ),
    SystemInfo(
        "lesk",
        "Lesk",
        "The sense whose extended gloss overlaps most with those of the context",
        "lesk:Lesk",
    ),
    SystemInfo(
        "random",
        "Random",
        "Any of the candidates, by chance",
        "chance:Chance",
    ),
    SystemInfo(
        "knn",
        "Nearest neighbours",
        "A vote of the five most similar examples in a labelled corpus",
        "knn:Knn",
        corpus="labelled",
    ),
    SystemInfo(
        "svm",
        "Linear SVM",
        "A linear classifier for each word, trained on a labelled corpus",
        "svm:Svm",
        corpus="labelled",
    ),
)
DEFAULT_SYSTEM = "combined"


def title_of(label: str) -> str:
    """Of a run: its system's, if it has the default settings."""
    return next((info.title for info in SYSTEMS if info.name == label), label)


def find_system(name: str) -> SystemInfo:
    for info in SYSTEMS:
        if info.name == name.lower():
            return info
    raise AnnotatorError(f"there is no system “{name}”. Choose from: {', '.join(s.name for s in SYSTEMS)}")

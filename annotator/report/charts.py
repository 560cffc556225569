"""The report's charts, for the page and the window."""

import base64
import io
import warnings
from collections.abc import Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from annotator.report.confidence import Curves
from annotator.report.data import Group
from annotator.report.people import Basis, People, Split
from annotator.report.people_tables import BASES

_PALE, _DARK, _ORANGE = "#7fa8dc", "#1c2733", "#a8570c"
_MOST_ROWS = 24


def _bars(names: Sequence[str], values: Sequence[float], intervals: Sequence[Sequence[float] | None]) -> Axes:
    axes = Figure(figsize=(7.5, 0.9 + 0.3 * len(names)), layout="constrained").subplots()
    axes.barh(range(len(names)), values, 0.6, color=_PALE)
    for row, interval in enumerate(intervals):
        if interval:
            axes.plot(interval, [row, row], "|-", color=_DARK, linewidth=1)
    axes.set_yticks(range(len(names)), [name[:40] for name in names], parse_math=False)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def _figure(axes: Axes) -> Figure:
    assert isinstance(axes.figure, Figure)
    return axes.figure


def scores_chart(group: Group) -> Figure:
    systems = [group.systems[label] for label in group.ranking]
    intervals = [each.interval and [100 * end for end in each.interval] for each in systems]
    axes = _bars(group.ranking, [100 * each.score.f1 for each in systems], intervals)
    if group.upper_bound is not None:
        axes.axvline(100 * group.upper_bound, color=_ORANGE, linestyle="--", linewidth=1)
    axes.set(xlim=(0, 100), xlabel="F1, with its 95% interval; dashed: the commonest gold sense")
    return _figure(axes)


def agreement_chart(people: People) -> Figure:
    rows = [(BASES[b], each.fleiss_kappa) for b in people.bases for each in people.figures(b, Split.OVERALL)]
    rows += ((pair.name, pair.cohen_kappa) for pair in people.figures(Basis.HEADLINE, Split.PAIR))
    rows = [(name, kappa) for name, kappa in rows if kappa.value is not None][:_MOST_ROWS]
    axes = _bars([name for name, _ in rows], [k.value or 0 for _, k in rows], [k.interval for _, k in rows])
    if (mean := people.mean_word_kappa(Basis.HEADLINE)[0]) is not None:
        axes.axvline(mean, color=_ORANGE, linestyle="--", linewidth=1)
    axes.set_xlim(right=1)
    axes.set_xlabel("Fleiss' kappa, or a pair's Cohen's; dashed: the mean of the words' kappas")
    return _figure(axes)


def confidence_chart(curves: Sequence[Curves]) -> Figure:
    """Of the kind of decision that there is most of. Only the most precise systems are drawn."""
    mode = max(curves, key=lambda each: each.coverage[-1].precision.items).mode
    drawn = sorted(
        (c for c in curves if c.mode == mode), key=lambda c: -(c.coverage[-1].precision.value or 0)
    )
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    left.plot([0, 1], [0, 1], "--", color="#8794a3", linewidth=1)
    for each, marker in zip(drawn, "osD^vx", strict=False):
        for axes, bands, across in [(left, each.reliability, "mean"), (right, each.coverage, "coverage")]:
            points = [getattr(band, across) for band in bands], [band.precision.value for band in bands]
            axes.plot(
                *points, marker=marker, markersize=4, linewidth=1.3, label=each.system.replace("$", r"\$")
            )
    left.set(title=f"Reliability, on {mode} decisions", xlabel="Confidence", ylabel="Precision")
    right.set(title="Precision against coverage", xlabel="Share of the targets, the surest first")
    figure.legend(handles=right.get_lines(), frameon=False, loc="outside lower center", ncols=6)
    for axes in (left, right):
        axes.set(xlim=(0, 1.02), ylim=(0, 1.02))
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def as_image(figure: Figure, format: str, dots_per_inch: float = 100) -> bytes:
    image, unsigned = io.BytesIO(), dict.fromkeys(["Date", "Creator", "Format", "Type"])
    with warnings.catch_warnings(), matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        warnings.filterwarnings("ignore", "Glyph")  # a browser draws the text, with its own fonts
        figure.savefig(image, format=format, dpi=dots_per_inch, metadata=unsigned)
    return image.getvalue()


def as_address(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(as_image(figure, 'svg')).decode()}"

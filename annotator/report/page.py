"""The report as one HTML page that needs no other file."""

import base64
import io
import warnings
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from annotator.formats.files import write_files
from annotator.report import tables
from annotator.report.data import By, Group, Report, Slice
from annotator.report.templates import render


def save_page(report: Report, path: Path, replace: bool) -> None:
    scored = bool(report.modes and report.runs)
    sections = [
        {
            "title": tables.describe(slice).capitalize(),
            "charts": [_chart(group) for group in report.groups(slice, By.OVERALL) if group.items],
            "comparisons": tables.comparisons(report, slice),
            "details": [
                tables.significance(report, slice),
                *(tables.breakdown(report, slice, by) for by in tables.BREAKDOWNS),
            ],
        }
        for slice in (Slice(mode, several) for mode in report.shown_modes for several in (False, True))
        if scored and report.groups(slice, By.OVERALL)
    ]
    page = render(
        "page.html",
        report=report,
        summary=tables.summary(report),
        headline=[tables.overall(report, several) for several in (False, True) if scored],
        sections=sections,
    )
    write_files({path: [page]}, replace)


def _chart(group: Group) -> str:
    """Each system's F1 and its interval, as a data address."""
    labels = group.ranking[::-1]
    figure = Figure(figsize=(7.5, 0.9 + 0.3 * len(labels)), layout="constrained")
    axes = figure.subplots()
    axes.barh(
        range(len(labels)), [100 * group.systems[label].score.f1 for label in labels], 0.6, color="#7fa8dc"
    )
    for row, label in enumerate(labels):
        if interval := group.systems[label].interval:
            axes.plot([100 * end for end in interval], [row, row], "|-", color="#1c2733", linewidth=1)
    if group.upper_bound is not None:
        axes.axvline(100 * group.upper_bound, color="#a8570c", linestyle="--", linewidth=1)
    axes.set_yticks(range(len(labels)), [label[:40] for label in labels], parse_math=False)
    axes.set(xlim=(0, 100), xlabel="F1, with its 95% interval; dashed: the commonest gold sense")
    axes.spines[["top", "right"]].set_visible(False)
    image = io.BytesIO()
    with warnings.catch_warnings(), matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, with its own fonts
        figure.savefig(image, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"

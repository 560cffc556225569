"""The report as one HTML page that needs no other file."""

from pathlib import Path

from annotator.formats.files import write_files
from annotator.report import people_tables, tables
from annotator.report.charts import agreement_chart, as_address, confidence_chart, scores_chart
from annotator.report.data import By, Report, Slice
from annotator.report.templates import render


def save_page(report: Report, path: Path, replace: bool) -> None:
    scored = bool(report.modes and report.runs)
    sections = [
        {
            "title": tables.describe(slice).capitalize(),
            "charts": [
                as_address(scores_chart(group)) for group in report.groups(slice, By.OVERALL) if group.items
            ],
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
        people=people_tables.main_tables(report),
        people_details=people_tables.detailed_tables(report),
        people_chart=as_address(agreement_chart(report.people)) if report.people else None,
        confidence=people_tables.confidence_tables(report),
        confidence_chart=as_address(confidence_chart(report.curves)) if report.curves else None,
    )
    write_files({path: [page]}, replace)

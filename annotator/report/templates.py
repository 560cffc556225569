"""The pages in resources/report. Whatever is put into them is escaped."""

from functools import cache

import jinja2

from annotator.paths import RESOURCES


@cache
def _environment() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(RESOURCES / "report")
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)

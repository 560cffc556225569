"""Import each module of the installed app, and each that it imports only when needed."""

import ast
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import annotator

_LEFT_OUT = ("annotator.training", "annotator.project.migrations.env", "dask", "distributed")


def _names(package: Path) -> Iterator[str]:
    for file in package.rglob("*.py"):
        name = ".".join(file.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__")
        if not name.startswith(_LEFT_OUT):
            yield name
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and node.module:
                    yield node.module


def main() -> None:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    names = {name for name in _names(Path(annotator.__file__).parent) if not name.startswith(_LEFT_OUT)}
    if "annotator.cli" not in names:
        sys.exit("the app's source files are missing")
    for name in sorted(names):
        import_module(name)
    print(f"{len(names)} modules imported")


if __name__ == "__main__":
    main()

"""The command that verifies a project file."""

from annotator.cli.options import ProjectPath
from annotator.cli.terminal import progress_bar
from annotator.errors import DamagedError

_SHOWN = 20


def check(path: ProjectPath) -> None:
    """Verify a project file, without changing it.

    Example: annotator check work.senses
    """
    from annotator.project import checking

    with progress_bar() as progress:
        problems, held = checking.check(path, progress)
    if problems:
        more = [f"… and {len(problems) - _SHOWN:,} more"] * (len(problems) > _SHOWN)
        print(*problems[:_SHOWN], *more, sep="\n")
        raise DamagedError(path)
    print(f"{path}: ok, with {held}")

"""Wildcards in arguments, which the shells of Windows leave to the program."""

from glob import glob


def expanded(arguments: list[str]) -> list[str]:
    """Only * and ? count, as no file there has them in its name. What matches nothing stays as it is."""
    return [name for argument in arguments for name in _matches(argument) or [argument]]


def _matches(argument: str) -> list[str]:
    if "*" not in argument and "?" not in argument:
        return []
    return sorted(glob(argument.replace("[", "[[]")))  # noqa: PTH207

"""Moving the party in single file (X1)."""

from collections.abc import Container, Iterable, Sequence

from battleboard.space.grid import Square


def follow_in_file(file: Sequence[Square], path: Iterable[Square], taken: Container[Square]) -> list[Square]:
    """Return the squares of a file, front first, once its leader has walked a path.

    Each takes the place of the one in front. They pass through squares that are taken, but never stop there.
    """
    squares = list(file)
    for at in path:
        if at not in taken:
            squares = [at, *(square for square in squares if square != at)][: len(file)]
    return squares

"""Solves all 2^32 grids of Nimbi and writes its opening books: `python -m tools.build_books`."""

from pathlib import Path

import click
import numpy as np

from kiosk.games.solvers import book
from kiosk.games.solvers.grid_solver import runs
from kiosk.games.solvers.subsets import Subsets

BOOKS = Path(__file__).parents[1] / "kiosk" / "games" / "solvers" / "books"
CHUNK_BYTES = 1 << 16

# Safe grids in all, by whether play is misere, as a separate solution of the game counted them.
KNOWN_TOTALS = {False: 461_347_456, True: 450_469_714}


def count_safe(table: Subsets) -> int:
    starts = range(0, len(table.bits), CHUNK_BYTES)
    return sum(int.from_bytes(table.bits[at : at + CHUNK_BYTES]).bit_count() for at in starts)


def build(misere: bool) -> bytes:
    table = Subsets(book.FULL, runs((1, 2, 3)), misere)
    total, known = count_safe(table), KNOWN_TOTALS[misere]
    if total != known:
        raise click.ClickException(f"The solver found {total:,} safe grids, not {known:,}.")
    click.echo(f"{total:,} grids are safe under {'misere' if misere else 'normal'} play.")
    safe = np.fromiter(map(table.is_safe, book.grids()), dtype=bool)
    return np.packbits(safe, bitorder="little").tobytes()


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if a book would change.")
def main(check: bool) -> None:
    """Rebuild Nimbi's opening books. Takes about four minutes and 1.1 GB of memory."""
    for misere in (False, True):
        path = BOOKS / book.file_name("nimbi", misere)
        content = build(misere)
        if not check:
            BOOKS.mkdir(exist_ok=True)
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() != content:
            raise click.ClickException(f"{path.name} is out of date. Run again without --check.")
        click.echo(f"{path.name}: {len(content):,} bytes, {'unchanged' if check else 'written'}.")


if __name__ == "__main__":
    main()

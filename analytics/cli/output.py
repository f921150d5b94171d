"""Results go to a file or standard output; messages and progress go to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import pandas as pd

OUT_FILE = click.Path(dir_okay=False, path_type=Path)


def _table_file(context: click.Context, option: click.Parameter, out: Path | None) -> Path | None:
    if out and out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
        raise click.ClickException(f"A table is written as .csv or .xlsx; not as {out.suffix.lower()}.")
    return out


OUT_TABLE = click.Option(
    ["--out"], type=OUT_FILE, callback=_table_file, help="A .csv or .xlsx file; by default CSV on standard output."
)


def say(message: str) -> None:
    click.echo(message, err=True)


def inputs() -> list[Path]:
    """The stored corpora, and every file and folder that the running command was given to read."""
    from analytics.corpus.store import stored_paths

    context = click.get_current_context()
    given = (context.params.get(param.name or "") for param in context.command.params if param.type is not OUT_FILE)
    values = (value for one in given for value in (one if isinstance(one, tuple) else [one]))
    return [*(value for value in values if isinstance(value, Path)), *stored_paths()]


def deliver(content: bytes, out: Path | None) -> None:
    from analytics.files.output import writing

    if out is None:
        click.echo(content, nl=False)
        return
    with writing(out, inputs()) as file:
        file.write(content)
    say(f"Wrote {out}")


def deliver_table(table: "pd.DataFrame", out: Path | None, *, simulated: bool) -> None:
    from analytics.files.spreadsheets import labelled, to_csv, to_xlsx

    if table.empty:
        say("The table has no rows for this selection.")
    deliver((to_xlsx if out and out.suffix.lower() == ".xlsx" else to_csv)(labelled(table, simulated)), out)


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """A bar where standard error is a terminal."""
    from tqdm import tqdm

    with tqdm(total=1.0, bar_format="{desc} {percentage:3.0f}% {bar}", leave=False, disable=None) as bar:

        def report(fraction: float, step: str) -> None:
            bar.n = fraction
            bar.set_description_str(step)

        yield report

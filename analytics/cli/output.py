"""Results go to a file or standard output; messages and progress go to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

OUT_FILE = click.Path(dir_okay=False, path_type=Path)


def say(message: str) -> None:
    click.echo(message, err=True)


def deliver(content: bytes, out: Path | None) -> None:
    if out is None:
        click.echo(content, nl=False)
        return
    try:
        out.write_bytes(content)
    except OSError as error:
        raise click.ClickException(f"{out} cannot be written: {error.strerror}.") from error
    say(f"Wrote {out}")


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """A bar where standard error is a terminal."""
    from tqdm import tqdm

    with tqdm(total=1.0, bar_format="{desc} {percentage:3.0f}% {bar}", leave=False, disable=None) as bar:

        def report(fraction: float, step: str) -> None:
            bar.n = fraction
            bar.set_description_str(step)

        yield report

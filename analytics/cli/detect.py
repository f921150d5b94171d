"""Find agency credits in newspaper text."""

import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import click

from analytics.cli import destination, reading
from analytics.cli.output import OUT_FILE, progress_bar, say
from analytics.cli.serve import serve

_LOOPBACK, _USUAL_PORT = "127.0.0.1", 8501
workers_option = click.option(
    "--workers", type=click.IntRange(1, 61), help="How many processes; by default one for each core."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, whose workers see the same files."
)


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
@destination.options
@click.option("--out", type=OUT_FILE, help="List the credits in this .csv or .xlsx file.")
@click.option("--serve", "then_serve", is_flag=True, help="Then open the corpus in the dashboard.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port for --serve.")
@click.option(
    "--agencies", type=reading.IN_FILE, multiple=True, help="Further agencies to look for, with their spellings."
)
@reading.newspapers
@click.option("--newspaper", default="", help="The newspaper of text files, and of articles that name none.")
@click.option("--date", help="The date of articles that have none, as in 1938-05-22 or 1938.")
@click.option("--language", help="The language of articles that have none, as in fr.")
@click.option("--text-column", help="The column that holds the text, if its name does not say.")
@reading.date_order
@reading.century
@click.option("--advertisements", is_flag=True, help="Treat advertisements as articles.")
@workers_option
@scheduler_option
def detect(
    paths: tuple[Path, ...],
    name: str | None,
    out: Path | None,
    then_serve: bool,
    port: int | None,
    agencies: tuple[Path, ...],
    newspapers: tuple[Path, ...],
    **options: Any,
) -> None:
    """Find agency credits in PDF, Word or text files, tables, JSON, METS/ALTO, PAGE XML or hOCR.

    Without --name or --out, the credits go to standard output as CSV. A run that was stopped goes on where it was.
    """
    from analytics.corpus.destination import Stored
    from analytics.detection.run import detect_files
    from analytics.detection.run.lists import read_list
    from analytics.sources.choices import Choices

    if then_serve and not name:
        raise click.UsageError("With --serve, give the corpus a name with --name.")
    typed = {option: options.pop(option) or "" for option in ("newspaper", "date", "language", "text_column")}
    choices = Choices(date_order=options.pop("date_order"), century=options.pop("century")).typed(**typed)
    where = destination.chosen(name, options.pop("add"), options.pop("replace"), options.pop("overlap"))
    with progress_bar() as progress:
        report = detect_files(
            paths,
            where,
            out=out or (sys.stdout.buffer if name is None else None),
            choices=choices,
            agencies=read_list("agencies", agencies),
            newspapers=read_list("newspapers", newspapers),
            leave_out=[*agencies, *newspapers],
            progress=progress,
            **options,
        )
    for line in (*report.problems, report.summary(), *report.remarks(), *(report.unplaced() if name else ())):
        say(line)
    if out:
        say(f"Wrote {out}")
    if where and report.corpus:
        destination.tell(where, Stored(report.corpus), "Built")
    elif not out:
        say("To explore these credits in the dashboard, add --name.")
    if then_serve and name:
        port = port or _free_port()
        threading.Thread(target=_open_when_served, args=(name, port), daemon=True).start()
        click.get_current_context().invoke(serve, port=port, no_browser=True)


def _free_port() -> int:
    """The dashboard's usual port, unless it is taken."""
    with socket.socket() as probe:
        try:
            probe.bind((_LOOPBACK, _USUAL_PORT))
        except OSError:
            probe.bind((_LOOPBACK, 0))
        return int(probe.getsockname()[1])


def _open_when_served(corpus: str, port: int) -> None:
    """The dashboard by itself would open the default corpus."""
    import webbrowser

    while True:
        time.sleep(0.2)
        with suppress(OSError), socket.create_connection((_LOOPBACK, port)):
            break
    address = f"http://{_LOOPBACK}:{port}/?{urlencode({'corpus': corpus})}"
    say(f"The corpus is at {address}")
    webbrowser.open(address)

"""Options that the commands which read tables share."""

from pathlib import Path

import click

IN_FILE = click.Path(exists=True, path_type=Path)
date_order = click.option(
    "--date-order", type=click.Choice(["dmy", "mdy", "ymd"], case_sensitive=False), help="For 03/04/1941."
)
century = click.option(
    "--century", type=click.IntRange(1500, 2000), metavar="YEAR", help="With 1900, the year 41 is 1941."
)
newspapers = click.option("--newspapers", type=IN_FILE, multiple=True, help="Titles, countries and languages.")

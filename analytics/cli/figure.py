"""`wireatlas figure`: the chart at an address as a picture for print."""

from pathlib import Path
from typing import Any

import click

from analytics.cli.output import OUT_FILE, deliver, say

columns_option = click.option(
    "--columns", type=click.IntRange(1, 2), default=2, show_default=True, help="1 is 85 mm, 2 is 175 mm."
)


def say_if_translated(language: str) -> None:
    if language != "en":
        say("The wording is a language model’s translation. Read it before you publish.")


def _one_of(*values: str) -> dict[str, Any]:
    return {"type": click.Choice(values, case_sensitive=False), "default": values[0], "show_default": True}


@click.command()
@click.argument("address")
@click.option("--out", type=OUT_FILE, required=True, help="A file ending in .svg, .pdf or .png.")
@click.option("--ink", **_one_of("colour", "black"), help="Black uses patterns, dashes and direct labels.")
@click.option("--background", **_one_of("white", "paper"))
@columns_option
@click.option("--language", **_one_of("en", "fr", "de"), help="French and German are a model's translations.")
@click.option("--title", help="In place of the chart's own.")
@click.option("--caption", "bare", is_flag=True, help="Leave title and notes out, and print them as a caption.")
@click.option("--chart", "number", type=click.IntRange(min=1), default=1, help="Which of the view's charts.")
def figure(address: str, out: Path, title: str | None, bare: bool, number: int, **choices: Any) -> None:
    """Write the chart at a dashboard ADDRESS, such as "trends?corpus=impresso&country=CH", for print."""
    from analytics.exports.printing import FORMATS, PrintStyle, caption, chart_in, picture
    from analytics.exports.printing.pictures import warnings_of

    extension = out.suffix.lower()[1:]
    if extension not in FORMATS:
        raise click.ClickException(f"A figure is written as .svg, .pdf or .png; not as “{out.name}”.")
    style = PrintStyle(**choices, title="caption" if bare else "picture")
    chart = chart_in(address, style.language, number - 1)
    deliver(picture(chart, style, extension, title), out)
    for warning in warnings_of(chart, style, title):
        say(warning)
    say_if_translated(style.language)
    if bare:
        click.echo(caption(chart, style, title))

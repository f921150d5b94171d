"""The `wireatlas` command. Commands import the library only when they run, so `--help` is instant."""

from typing import Any

import click

from analytics import __version__
from analytics.cli.annotate import annotate
from analytics.cli.corpora import corpora, example, fetch
from analytics.cli.detect import detect
from analytics.cli.evaluate import evaluate
from analytics.cli.figure import figure
from analytics.cli.importing import export, import_
from analytics.cli.network import network
from analytics.cli.search import search
from analytics.cli.serve import serve
from analytics.cli.study import study
from analytics.cli.table import table
from analytics.errors import WireAtlasError


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        serving = not args or args[0].split("=")[0] in {name for option in serve.params for name in option.opts}
        return super().parse_args(ctx, ["serve", *args] if serving else args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WireAtlasError as problem:
            raise click.ClickException(str(problem)) from problem


@click.group(
    "wireatlas",
    cls=_Commands,
    commands=[
        serve,
        fetch,
        example,
        corpora,
        table,
        search,
        network,
        study,
        figure,
        import_,
        export,
        detect,
        annotate,
        evaluate,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Wire Atlas")
def main() -> None:
    """News agencies in the historical press. Without a command, opens the dashboard."""

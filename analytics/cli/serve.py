"""Start the dashboard."""

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="By default 8501, or the next one free.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(port: int | None, no_browser: bool) -> None:
    """Open the dashboard."""
    from streamlit.web import cli

    from analytics.paths import ROOT

    options = [f"--server.headless={no_browser}", *([f"--server.port={port}"] if port else [])]
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit")

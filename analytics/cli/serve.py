"""Start the dashboard."""

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="By default 8501, or the next one free.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--address", help="Listen here rather than on loopback, read-only. Needs --host-name.")
@click.option("--host-name", "host_names", multiple=True, help="A name by which others reach it, read-only.")
def serve(port: int | None, no_browser: bool, address: str | None, host_names: tuple[str, ...]) -> None:
    """Open the dashboard."""
    if address and not host_names:
        raise click.UsageError("With --address, give the name or number that visitors will type, with --host-name.")
    from streamlit.web import cli

    from analytics.paths import ROOT

    settings = [("server.headless", no_browser), ("server.port", port), ("server.address", address)]
    if host_names:
        settings += [("server.allowedHosts", name) for name in (*host_names, "localhost", "127.0.0.1")]
        # The address that Streamlit prints and accepts as an origin.
        settings.append(("browser.serverAddress", host_names[0]))
    options = [f"--{name}={value}" for name, value in settings if value is not None]
    cli.main(["run", str(ROOT / "app.py"), *options], prog_name="streamlit")

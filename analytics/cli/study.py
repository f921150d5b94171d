"""`wireatlas study`: list studies, hand one out, or add a colleague's."""

from pathlib import Path

import click

from analytics.cli.figure import columns_option, say_if_translated
from analytics.cli.output import OUT_FILE, deliver, say

_CORPUS = click.option("--corpus", help="By default impresso, or else the example.")


@click.group()
def study() -> None:
    """List studies, hand one out, or add a colleague's."""


@study.command("list")
@_CORPUS
def list_(corpus: str | None) -> None:
    """List the examples and a corpus's studies, each with its id."""
    from analytics.corpus import open_corpus
    from analytics.studies.store import Studies
    from analytics.studies.study import one_line
    from analytics.views.studies.lookup import examples
    from analytics.wording import say as worded

    own, problems = Studies(open_corpus(corpus).name).all()
    for key, one in (examples() | own).items():
        click.echo(f"{key:<12}{one_line(one.title)} ({worded('counted.view', count=len(one.views))})")
    for problem in problems:
        say(problem)


@study.command()
@click.argument("name", metavar="STUDY")
@_CORPUS
@click.option("--out", type=OUT_FILE, required=True, help="A .docx, .html or .zip file; or .json, for a colleague.")
@click.option("--language", type=click.Choice(["en", "fr", "de"]), help="By default the study's own, or else en.")
@click.option("--ink", type=click.Choice(["colour", "black"]), help="By default the study's own, or else colour.")
@columns_option
def export(name: str, corpus: str | None, out: Path, columns: int, **choices: str | None) -> None:
    """Write the STUDY with this id or title."""
    from analytics.corpus import open_corpus
    from analytics.exports.handouts import FORMATS, handout
    from analytics.exports.printing import PrintStyle
    from analytics.exports.study_file import study_file
    from analytics.views.studies.lookup import corpus_of, find_study, key_of

    ending = out.suffix.lower()[1:]
    if ending not in (*FORMATS, "json"):
        raise click.ClickException(f"A study is written as .docx, .html, .zip or .json; not as “{out.name}”.")
    key = key_of(corpus := open_corpus(corpus).name, name)
    found = find_study(corpus := corpus_of(key, corpus), key)
    if ending == "json":
        deliver(study_file(corpus, found), out)
        return
    looks = {choice: value or getattr(found.look or PrintStyle(), choice) for choice, value in choices.items()}
    style = PrintStyle(**looks, columns=columns)  # type: ignore[arg-type]
    contents = handout(corpus, find_study(corpus, key, language=style.language), style)
    deliver(FORMATS[ending](contents), out)
    for section in contents.sections:
        if section.warning:
            say(f"{section.heading}: {section.warning}")
    say_if_translated(style.language)


@study.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--corpus", help="By default the one on which the study was made.")
def add(file: Path, corpus: str | None) -> None:
    """Add the study in a colleague's FILE, which is its .json or its .zip."""
    from analytics.exports.study_file import read_study_file, receive
    from analytics.wording import sentences

    with file.open("rb") as content:
        corpus, key, warning = receive(read_study_file(content, file.name), corpus)
    say(sentences(f"The corpus “{corpus}” has the study as {key}.", warning))

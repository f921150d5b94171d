"""Network files against the schemas of GEXF 1.2 and GraphML, as Debian's package of JGraphT has them."""

import io
import zipfile
from pathlib import Path

import pytest
from lxml import etree

from analytics.views import visit
from analytics.views.blocks import Files

JAR = Path("/usr/share/java/jgrapht-io.jar")
GEXF = "http://www.gexf.net/1.2draft"


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    """What a file's schema finds wrong with it."""
    if not JAR.exists():
        pytest.skip("needs the schemas in Debian's package libjgrapht-java")
    folder = tmp_path_factory.mktemp("schemas")
    with zipfile.ZipFile(JAR) as jar:
        jar.extractall(folder, [name for name in jar.namelist() if name.endswith(".xsd")])
    schemas = {kind: etree.XMLSchema(file=str(folder / f"{kind}.xsd")) for kind in ("gexf", "graphml")}

    def check(name, content):
        schema, document = schemas[name.rpartition(".")[2]], etree.fromstring(content)
        assert document.findall(".//{*}edge"), name
        # This copy of the schema declares GEXF's colours, sizes and positions in the main namespace, not in `viz`.
        for look in document.iter(f"{{{GEXF}/viz}}*"):
            look.tag = f"{{{GEXF}}}{etree.QName(look).localname}"
        schema.validate(document)
        return sorted({error.message for error in schema.error_log})[:8]

    return check


def network_files(address):
    """The name and content of each that the view offers, those in a ZIP included."""
    groups = (group for block in visit(address)[1] if isinstance(block, Files) for group in block.groups.values())
    for file in (file for group in groups for file in group):
        if file.name.endswith((".gexf", ".graphml")):
            yield file.name, file.build()
        elif file.name.endswith(".zip"):
            with zipfile.ZipFile(io.BytesIO(file.build())) as archive:
                yield from ((name, archive.read(name)) for name in archive.namelist() if name.endswith(".gexf"))


@pytest.mark.parametrize("view", ["network?threshold=1", "stories?view=network"])
def test_every_file_that_a_page_offers(faults, press, view):
    files = list(network_files(f"{view}&corpus=press"))
    assert {Path(name).suffix for name, _ in files} == {".gexf", ".graphml"}
    assert [(name, found) for name, content in files if (found := faults(name, content))] == []


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *(
            (name, options)
            for name in ("n.gexf", "n.graphml")
            for options in ("--silent --by-community --layout force", "--projection agency", "--projection newspaper")
        ),
        ("n.gexf", "--by year --silent"),
        ("n.gexf", "--by decade"),
    ],
)
def test_the_commands_files(faults, empty_home, make_corpus, wireatlas, tmp_path, name, options):
    pairs = [(title, agency) for title in ("A\x0b", "B & <C>", "D") for agency in ("Havas", "Reuters", "Own “wire”")]
    counts = [(title, year, agency, 40 + 9 * n) for n, (title, agency) in enumerate(pairs) for year in (1929, 1931)]
    make_corpus("mine", counts=counts, coverage=[(title, 1931, 300, 3000, 10**6) for title in ("D", "Silent")])
    assert wireatlas("network", "--corpus", "mine", "--out", tmp_path / name, *options.split()).exit_code == 0
    assert faults(name, (tmp_path / name).read_bytes()) == []

"""How to cite a view: the tool and its version, the data's authors, and the corpus's checksum."""

import re
import zlib
from dataclasses import dataclass
from datetime import date

from analytics import __version__
from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.published import STUDY_CREDIT
from analytics.wording import say, sentences, source_of
from analytics.wording.groups import grouping_citation

STUDY = (
    "Lea Marxen, Where Did the News Come From?, master’s thesis, EPFL, 2023, doi:10.5281/zenodo.8333933, "
    "and the impresso project"
)
_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "{": r"\textbraceleft{}", "}": r"\textbraceright{}"}  # fmt: skip


@dataclass(frozen=True)
class Citation:
    """Without a corpus, the view rests on the study's published figures alone."""

    title: str
    selection: str
    corpus: Corpus | None
    link: str = ""
    # Who is in which group, if the view has a grouping.
    grouping: str = ""

    @classmethod
    def of(cls, chart: Chart, link: str = "") -> "Citation":
        """A chart over time can show one selection in several measures and periods, so these are named too."""
        scope = chart.scope
        if chart.scale:
            scope = say(
                "scope.measure", scope=scope, measure=chart.values[0].label, period=say(f"singular.{chart.scale.by}")
            )
        grouping = grouping_citation(chart.corpus, chart.selection) if chart.corpus else ""
        return cls(chart.title, scope, chart.corpus, link, grouping)

    def data(self) -> str:
        if self.corpus is None:
            return say("citation.published", study=STUDY)
        credit = source_of(self.corpus).replace(STUDY_CREDIT, STUDY)
        data = say("citation.data", credit=credit, corpus=self.corpus.name, checksum=self.corpus.checksum[:16])
        return self._with_decisions(data)

    def _with_decisions(self, data: str) -> str:
        count = self.corpus.decisions if self.corpus else 0
        return say("citation.decisions", data=data, count=count) if count else data

    def text(self) -> str:
        fields = {"title": self.title, "scope": self.selection, "version": __version__, "date": date.today()}
        return sentences(say("citation.text", data=self.data(), **fields), self.grouping, self.link)

    def picture_credit(self) -> str:
        source = source_of(self.corpus) if self.corpus else say("citation.published_source", study=STUDY_CREDIT)
        return say("citation.drawn", source=self._with_decisions(source), version=__version__)

    def filename(self) -> str:
        """Without an extension. It names the filters too, so that two views do not share a name."""
        simulated = "simulated" if self.corpus and self.corpus.description.simulated else ""
        name = "-".join(re.findall(r"\w+", f"{simulated} {self.title} {self.selection}".lower())).encode()
        # A file system allows 255 bytes; a checksum stands for what is cut off.
        return name[:180].decode(errors="ignore") + (f"-{zlib.crc32(name):08x}" if name[180:] else "")

    def bibtex(self) -> str:
        fields = {
            "title": "{" + _tex(f"{self.title} ({self.selection})") + "}",
            "author": "{Wire Atlas}",
            "howpublished": f"Wire Atlas {__version__}",
            "year": str(date.today().year),
            "note": _tex(". ".join(filter(None, (self.data(), self.grouping)))),
            "url": self.link,
        }
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
        key = "-".join(re.findall("[a-z0-9]+", f"wireatlas {self.title.lower()}")[:6])
        return f"@misc{{{key},\n{lines}}}"


def _tex(text: str) -> str:
    return re.sub(r"[\\~^{}&%$#_]", lambda match: _TEX.get(match[0], "\\" + match[0]), text)

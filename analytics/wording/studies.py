"""The words that Wire Atlas writes into a draft or a copy, which can be translated as long as nobody edits them."""

import re

from msgspec.structs import replace

from analytics.studies import Study
from analytics.wording.messages import in_language, say, section

_SECTIONS = ("study_text", "luxembourg_step", "neutrality_step", "neutrality_note", "turning_step")


def in_its_language(study: Study, language: str) -> Study:
    with in_language("en"):
        keys = {words: f"{part}.{name}" for part in _SECTIONS for name, words in section(part).items()}
        drafted = re.fullmatch(say("study.draft_title", day=r"(\d{4}[-–\d]*)"), study.title)

    def translated(text: str) -> str:
        return say(keys[text]) if text in keys else text

    with in_language(language):
        views = (
            replace(view, heading=translated(view.heading), note=translated(view.note), part=translated(view.part))
            for view in study.views
        )
        title = say("study.draft_title", day=drafted[1]) if drafted else translated(study.title)
        return replace(study, title=title, introduction=translated(study.introduction), views=tuple(views))

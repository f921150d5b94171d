"""Did Swiss papers balance Axis and Allied agencies in 1933-46? Four ordinary views of `impresso`."""

from analytics.balance import balance, overall
from analytics.cautions.blind_spots import mislabelled
from analytics.corpus import Corpus, Selection
from analytics.groups import find_grouping
from analytics.studies import KeptView, Study
from analytics.studies.study import Look
from analytics.wording import say, sentences

_GROUPING, _YEARS = "second-world-war", (1933, 1946)
_SWISS = "groups={}&country=CH&years={}-{}".format(_GROUPING, *_YEARS)
_SIDES = f"{_SWISS}&one=Axis&other=Allies"
_ADDRESSES = {
    "camps": f"trends?{_SWISS}&measure=share",
    "balance": f"groups?{_SIDES}&events=on&event=second_world_war&event=fall_of_france&event=war_ends",
    "languages": f"groups?{_SIDES}&split=language",
    "axis": f"trends?{_SWISS}&group=Axis&measure=share",
}


def study(corpus: Corpus | None) -> Study:
    """In the language in force. Without the corpus it lacks the sentence that is computed here."""
    notes = {step: say(f"neutrality_note.{step}") for step in _ADDRESSES}
    if corpus:
        notes["axis"] = sentences(notes["axis"], _at_most(corpus))
    views = (KeptView(step, to, say(f"neutrality_step.{step}"), notes[step]) for step, to in _ADDRESSES.items())
    title, about = say("study_text.neutrality"), say("study_text.neutrality_about")
    return Study(title, about, views=tuple(views), look=Look("fr", "black"))


def _at_most(corpus: Corpus) -> str:
    """How far the known undercount of DNB could move the answer."""
    grouping = find_grouping(corpus, _GROUPING)
    swiss = Selection(countries="CH", years=_YEARS, grouping=grouping, groups=("Axis", "Allies"))
    whole, missed = overall(balance(corpus, swiss)).iloc[0], mislabelled()
    most = (whole["one_mentions"] + missed) / (whole["mentions"] + missed)
    return say("study.at_most", missed=missed, share=whole["share"], most=most)

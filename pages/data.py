from analytics.corpus import corpus_names
from analytics.corpus.store import REAL, US_1916
from pages.components.blocks import prose
from pages.components.data.impresso import offer_impresso
from pages.components.data.stored_corpora import list_corpora
from pages.components.data.us_1916 import offer_us_1916
from pages.components.frame import address
from pages.components.frame.hosting import READ_ONLY, read_only

VIEWS = {"corpora": "Corpora", "import": "Import a table", "detect": "Detect in text"}

prose.heading("Data", "Which corpora do I have, and how do I add my own?", of_corpus=False)
views = {view: label for view, label in VIEWS.items() if view != "import" or not read_only()}
asked = address.current()
view = asked.choice("View", "view", views, label_visibility="collapsed")
address.show_rows(asked.rows)
for problem in asked.problems:
    prose.notice(problem)

# The readers and the detector are imported only by those who use them.
if view == "import":
    from pages.components.data.importing import show_import

    show_import()
elif view == "detect":
    from pages.components.data.detection import show_detection

    show_detection()
else:
    list_corpora(for_visitor=read_only())
    if read_only():
        prose.note(READ_ONLY)
    else:
        if REAL not in corpus_names():
            offer_impresso()
        if US_1916 not in corpus_names():
            offer_us_1916()

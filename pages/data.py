from analytics.corpus import corpus_names
from analytics.corpus.store import REAL
from pages.components import address, prose
from pages.components.hosting import READ_ONLY, read_only
from pages.components.impresso import offer_impresso
from pages.components.stored_corpora import list_corpora

VIEWS = {"corpora": "Corpora", "import": "Import a table", "detect": "Detect in text"}

prose.heading("Data", "Which corpora do I have, and how do I add my own?", of_corpus=False)
views = {view: label for view, label in VIEWS.items() if view != "import" or not read_only()}
view = address.choice("View", "view", views, label_visibility="collapsed")

# The readers and the detector are imported only by those who use them.
if view == "import":
    from pages.components.importing import show_import

    show_import()
elif view == "detect":
    from pages.components.detection import show_detection

    show_detection()
else:
    list_corpora(removable=not read_only())
    if read_only():
        prose.note(READ_ONLY)
    elif REAL not in corpus_names():
        offer_impresso()

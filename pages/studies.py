from pages.components.frame import address, sidebar
from pages.components.studies.listing import show_studies
from pages.components.studies.one_study import show_study

if key := address.current().typed("study"):
    show_study(key, sidebar.context())
else:
    show_studies(sidebar.context())

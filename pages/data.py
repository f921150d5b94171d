from pages.components import prose
from pages.components.impresso import offer_impresso

prose.heading("Data", "Load corpora.")
offer_impresso()

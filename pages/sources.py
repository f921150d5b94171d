from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Sources", "What is digitised, and where should I not trust a count?")
show_view("sources", sidebar.context())

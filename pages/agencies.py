from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Agencies", "When was each agency credited, against its founding and closing, and by whom?")
show_view("agencies", sidebar.context())

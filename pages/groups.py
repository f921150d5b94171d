from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Groups", "Which camp did the press credit, and when did that tip?")
show_view("groups", sidebar.context())

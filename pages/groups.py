from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar
from pages.components.groups.editor import show_editor

prose.heading("Groups", "Which camp did the press credit, and when did that tip?")
show_view("groups", sidebar.context())
show_editor(sidebar.context())

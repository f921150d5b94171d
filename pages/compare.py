from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Compare", "How do two or more selections differ in the agencies that they credit?")
show_view("compare", sidebar.context())

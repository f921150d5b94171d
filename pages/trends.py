from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Trends", "How often were agencies credited, and which?")
show_view("trends", sidebar.context())

from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Network", "Who credited whom, and how dense was the network?")
show_view("network", sidebar.context())

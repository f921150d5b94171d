from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Newspapers", "Which agencies did each newspaper credit, when did that change, and who resembles it?")
show_view("newspapers", sidebar.context())

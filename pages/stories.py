from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.blocks.tracing import trace_if_needed
from pages.components.frame import sidebar

prose.heading("Stories", "Who printed the same dispatch, who was first, and who left out the credit?")
trace_if_needed(context := sidebar.context())
show_view("stories", context)

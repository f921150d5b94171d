"""What surrounds every page: the address, the sidebar, and how the server is run."""

"""The HTTP server: the API, the pages, and who may reach them."""

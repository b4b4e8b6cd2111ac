"""The window: a page for each job. Widgets draw and emit signals; the library does the work."""

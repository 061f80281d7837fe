"""Serves the page, and joins each browser tab to an engine process of its own."""

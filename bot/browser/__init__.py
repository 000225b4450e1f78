"""Finds, starts, controls and stops a browser. Nothing in this package knows about the games."""

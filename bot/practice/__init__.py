"""Provides practice versions of the three games, as the project's own web pages served on 127.0.0.1."""

"""Stored games and past answers, in SQLite."""

"""Figures about games: comparisons, reports and reviews. Nothing here prints."""

"""Figures that are worked out from values: hints, reviews, standings and comparisons. Nothing here reads or prints."""

"""Showing results and events: in the terminal, as JSON, in the report, and as exported tables and plots."""

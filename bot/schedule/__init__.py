"""The daily run, and its entry in the system's scheduler."""

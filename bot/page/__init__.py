"""One game on one page: its states, its readers, its keyboard and its remedies."""

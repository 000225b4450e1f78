"""What people look at: the terminal, the report, and exported tables and plots."""

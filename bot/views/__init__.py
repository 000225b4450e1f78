"""What people look at: the terminal, share text and recordings."""

"""The three games as pages of our own, served on 127.0.0.1."""

"""Sends the results of a run to the user's notification services, and keeps unsent ones in an outbox."""

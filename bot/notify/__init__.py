"""Telling people how a run went: the outbox, and the services that messages go to."""

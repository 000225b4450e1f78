"""Installs the daily run in the system's scheduler, and carries out that run when the scheduler starts it."""

"""The remedies for a page that is not ready to be played. `recovery.py` lists them in order of priority."""

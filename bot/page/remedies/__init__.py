"""What is done about a page that is not as it should be. `recovery.py` lists the remedies in order."""

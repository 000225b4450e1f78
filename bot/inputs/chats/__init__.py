"""Reads who posted what in a chat's export, a sheet of scores or pasted text.

Each chat program has a small module of its own. `text_chats.py` and `json_chats.py` choose among those, and `files.py`
opens the files, folders and zip archives. An export is read as a stream, since a long one may not fit in memory.
"""

"""Parses what people type and save: colours, dates, share texts, chats, screenshots, word lists and puzzle files."""

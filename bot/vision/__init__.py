"""Finds tiles in pictures and interprets their colours, both for live pages and for users' screenshots."""

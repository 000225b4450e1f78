"""Tiles and colours in a picture, for pages and screenshots alike."""

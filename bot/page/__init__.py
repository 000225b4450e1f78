"""Plays one game on one web page: reads its boards, types guesses, and deals with whatever gets in the way."""

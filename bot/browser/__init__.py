"""Finding, starting and stopping a browser. Nothing here knows a game."""

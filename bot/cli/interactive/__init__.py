"""The parts of `assist` and `game` that hold a dialogue with the person at the terminal."""

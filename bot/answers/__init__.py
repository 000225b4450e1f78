"""Which answers are known for a day, and fetching more."""

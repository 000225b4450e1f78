"""Playing games: a request is planned as jobs, and each job is played, explained and stored."""

"""A request becomes jobs, and each job is played, explained and filed."""

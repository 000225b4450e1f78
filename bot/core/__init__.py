"""The values and helpers that every layer shares: errors, paths, options, outcomes, records and share text."""

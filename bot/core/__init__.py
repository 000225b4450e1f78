"""What every layer shares: errors, paths, options, outcomes and share text."""

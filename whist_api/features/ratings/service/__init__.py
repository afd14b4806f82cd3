"""Work out par and ratings, and read statistics and leaderboards."""

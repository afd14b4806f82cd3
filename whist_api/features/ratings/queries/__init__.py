"""Read and write ratings, the leaderboard, and the queue of hands to be rated."""

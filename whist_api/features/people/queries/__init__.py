"""Read and write invitations, blocks and reports, and find who has played with whom."""

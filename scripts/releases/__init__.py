"""What a release promises its users, and samples of what it writes."""

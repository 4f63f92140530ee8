"""Guess what neither the file nor its syntax says."""

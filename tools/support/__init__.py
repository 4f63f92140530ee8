"""Read the tools' parameters and inputs, and send their results."""

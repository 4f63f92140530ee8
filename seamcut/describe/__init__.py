"""Make chunks of spans: their place, their context, what a reader sees in them, and metadata."""

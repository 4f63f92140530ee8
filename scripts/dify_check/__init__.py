"""Checking the plugin on a running Dify, through the API that Dify's own pages use."""

"""Read EML and MSG. Their parsers are loaded only for such a file."""

"""Keep a file's pictures with its text: choose them, link them, and recognise the large ones."""

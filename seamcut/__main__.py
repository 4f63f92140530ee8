"""`python -m seamcut`."""

import sys

from seamcut.cli import main

if __name__ == "__main__":
    sys.exit(main())

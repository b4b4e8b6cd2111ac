"""Open the window from a checkout: the same as `mtrgcn app`."""

import sys

from app.cli import main

if __name__ == "__main__":
    main(["app", *sys.argv[1:]])

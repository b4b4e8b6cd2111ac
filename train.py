"""Train from a checkout: the same as `mtrgcn train`."""

import sys

from app.cli import main

if __name__ == "__main__":
    main(["train", *sys.argv[1:]])

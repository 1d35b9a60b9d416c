"""The same as `bayesanim render`."""

import sys

from bayesanim.cli import run

if __name__ == "__main__":
    run(["render", *sys.argv[1:]])

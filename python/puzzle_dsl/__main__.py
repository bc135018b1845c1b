"""The `puzzle` command."""

import signal
import sys

from ._native import run_command


def main() -> None:
    # The command catches Ctrl-C itself, and Python must not raise it again afterwards.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["puzzle", *sys.argv[1:]]))


if __name__ == "__main__":
    main()

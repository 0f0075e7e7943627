"""The `tilewise` command, which is also `python -m tilewise`."""

import signal
import sys

from ._native import run_command


def _main() -> int:
    # The command answers Ctrl-C itself, so Python must not raise KeyboardInterrupt as well.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["tilewise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(_main())

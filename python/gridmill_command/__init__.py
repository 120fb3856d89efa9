"""The `gridmill` command of the wheel. It loads the native module alone, since NumPy is slow to import."""

import importlib.machinery
import importlib.util
import signal
import sys


def main() -> int:
    package = importlib.util.find_spec("gridmill")
    spec = package and importlib.machinery.PathFinder.find_spec("_native", package.submodule_search_locations)
    if spec is None or spec.loader is None:
        raise SystemExit("error: the gridmill package is not installed")
    native = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(native)
    # Python would hold Ctrl-C back until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return int(native.command(["gridmill", *sys.argv[1:]]))

"""The collector's settings for a process of our own."""

import atexit
import gc


def collect_garbage_seldom() -> None:
    """Loading makes a million lasting objects, which the defaults would walk again and again."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

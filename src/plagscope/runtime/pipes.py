"""A child process's line to its parent."""

import os


def take_pipes() -> tuple[int, int]:
    """Descriptors for requests and replies, which libraries and further children cannot reach.

    What those print would get in among the replies. And on Windows, loading a numeric library
    can hang while another thread waits on standard input.
    """
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies

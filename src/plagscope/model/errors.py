"""The one exception that users are meant to see."""


class PlagscopeError(Exception):
    """A job could not run. The message names the cause and what to do next."""

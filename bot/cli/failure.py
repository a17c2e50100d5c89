"""How a command ends when the host has something to fix."""


class Failure(Exception):
    """An error that ends a command with a plain message and no traceback. A later try may work."""

    status = 1


class Mistake(Failure):
    """A failure that lasts until the host acts, so a supervisor should not restart the bot."""

    status = 2

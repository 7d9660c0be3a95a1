"""The one error that bad input raises."""


class InputError(ValueError):
    """Input that can't be used. The message says where and what.

    A design that can be read but breaks a rule is not an error: its sheet lists the problems.
    """

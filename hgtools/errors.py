"""The error that bad input raises, and the one warning."""


class InputError(ValueError):
    """Input that can't be used. The message says where and what.

    A design that can be read but breaks a rule is not an error: its sheet lists the problems.
    """


class NoAnswerError(InputError):
    """A question that nothing answers. The message explains why, in several lines."""


class AnswerWarning(UserWarning):
    """Something to know about an answer: that it isn't proven, say, or why it is empty."""

"""What a table of wins says of its entrants: their ratings, and the mix of them that none can beat."""

import numpy as np

from hgtools.ledger.arrays import Array

MEAN_RATING = 1500
POINTS_FOR_TEN_TO_ONE = 400
_LEAST_SHARE = 1e-6


def ratings(points: Array) -> tuple[Array, Array]:
    """Return Bradley-Terry ratings on Elo's scale, and their standard errors.

    `points` has each row's wins over each column, with a draw as half. Every entrant is given one more game, drawn and
    shared among the rest, so that one who never loses has a finite rating.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_expit

    size = len(points)
    points = points + (1 - np.eye(size)) / (2 * (size - 1))
    games = points + points.T

    def misfit(strength: Array) -> tuple[float, Array]:
        lead = strength[:, None] - strength
        slope = (games * expit(lead) - points).sum(axis=1) + strength.mean()
        return -(points * log_expit(lead)).sum() + strength.sum() ** 2 / (2 * size), slope

    def curvature(strength: Array) -> Array:
        chance = expit(strength[:, None] - strength)
        weights = games * chance * (1 - chance)
        return np.diag(weights.sum(axis=1)) - weights + 1 / size  # type: ignore[no-any-return]

    strength = minimize(misfit, np.zeros(size), jac=True, hess=curvature, method="trust-ncg").x
    variance = np.linalg.inv(curvature(strength)).diagonal() - 1 / size
    scale = POINTS_FOR_TEN_TO_ONE / np.log(10)
    return MEAN_RATING + scale * (strength - strength.mean()), scale * np.sqrt(variance.clip(0))


def equilibrium(lead: Array) -> Array:
    """Return the shares of a mix that does best against its worst opponent, given each row's lead over each column."""
    from scipy.optimize import linprog

    # With every payoff made positive, the least weights that score 1 against each column are that mix, scaled.
    payoff = lead - lead.min() + 1
    weights = np.asarray(linprog(np.ones(len(lead)), A_ub=-payoff.T, b_ub=-np.ones(len(payoff.T))).x)
    weights[weights < _LEAST_SHARE * weights.sum()] = 0
    return weights / weights.sum()  # type: ignore[no-any-return]

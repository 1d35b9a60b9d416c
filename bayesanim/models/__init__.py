"""The statistics: priors, data, and the posterior at each step. Nothing here draws.

This file is the registry. It imports no model, so that finding out what is stale stays quick.
"""

from typing import Any

SURFACES = {"perspective": {"view": "perspective"}, "contour": {"view": "contour"}}
CURVES = {"posterior": {"view": "density", "at": "last"}, "updating": {"view": "density"}}

# Each model's name, which is also its module's, and the figures of a scenario that lists none.
MODELS: dict[str, dict[str, Any]] = {
    "table": SURFACES,
    "beta-binomial": CURVES,
    "gamma-poisson": CURVES,
    "normal-normal": CURVES,
}

"""Uniform random numbers that a seed fixes for good: only raw bits are taken from numpy, and those never change."""

import numpy as np
from numpy.typing import NDArray

from ..scenario.errors import Mistake
from ..scenario.statistics import Simulation
from .distribution import Floats, as_floats


def uniforms(seed: int, count: int, stream: int = 0) -> Floats:
    bits = np.random.PCG64([seed, stream]).random_raw(count)
    bits >>= np.uint64(12)
    return (bits + 0.5) * 2.0**-52


def order(seed: int, count: int, stream: int) -> NDArray[np.intp]:
    return np.argsort(uniforms(seed, count, stream), kind="stable")


def r_uniforms(seed: int, count: int) -> Floats:
    """What R's `set.seed(seed); runif(count)` returns."""
    if seed >= 2**31:
        raise Mistake("R's seeds go up to 2147483647", "data", "simulate", "seed")
    scrambled = [seed := (69069 * seed + 1) % 2**32 for _ in range(675)]
    twister = np.random.MT19937()
    twister.state = {"bit_generator": "MT19937", "state": {"key": np.array(scrambled[51:], np.uint32), "pos": 624}}
    return as_floats(np.maximum(twister.random_raw(count) * 2.0**-32, 2.0**-33))


def run(simulation: Simulation, columns: int) -> tuple[Floats, Floats]:
    """One uniform per parameter for the truth, then a row of them for each observation."""
    count = columns * (simulation.n + 1)
    if simulation.generator == "r":
        draws = r_uniforms(simulation.seed, count)
        return draws[:columns], draws[columns:].reshape(columns, -1).T
    draws = uniforms(simulation.seed, count)
    return draws[:columns], draws[columns:].reshape(-1, columns)

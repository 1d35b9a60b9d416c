"""The projection of R's `persp`, for points in the unit cube."""

import math

import numpy as np

from ..models.distribution import Floats, as_floats
from ..scenario.schema import Camera

DISTANCE = math.sqrt(3) + 2  # R moves the eye back by √3 + 1, and divides by 1 + the depth.


class Projection:
    def __init__(self, camera: Camera) -> None:
        theta, phi = math.radians(camera.theta), math.radians(camera.phi)
        right = np.array([math.cos(theta), math.sin(theta), 0])
        to_eye = np.array([math.sin(theta) * math.cos(phi), -math.cos(theta) * math.cos(phi), math.sin(phi)])
        self.basis = np.column_stack([right, np.cross(to_eye, right), to_eye])
        self.sides = 2 * np.array([1, 1, camera.expand])
        self.eye: Floats = 0.5 + DISTANCE * to_eye / self.sides

    def __call__(self, points: Floats) -> Floats:
        seen = ((points - 0.5) * self.sides) @ self.basis
        return as_floats(seen[..., :2] / (DISTANCE - seen[..., 2:]))

"""Scenarios and decoders that several test files use."""

import csv
import io
import subprocess
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image, ImageSequence

from bayesanim.export.numbers import steps_csv

ROOT = Path(__file__).parents[1]
LECTURE = """model: table
truth: [0.2789525, 0.8635796]
data:
  cumulative:
    left:  [0,0,1,1,1,2,2,3,3,3,4,5,5,5,5,5,5,5,6,6,6,7,7,7,7,7,7,8,8,9]
    front: [1,2,3,4,5,5,6,7,8,9,10,10,11,12,13,14,15,16,17,18,19,20,20,21,22,23,24,25,25,26]
"""
MOTHS = "model: beta-binomial\ndata: {totals: {n: 43, successes: 31}}\n"
GLOBE = "model: beta-binomial\ndata: {outcomes: W L W W W L W L W, success: W}\n"
MODELS = {
    "table": "model: table\ndata: {simulate: {n: 8, seed: 6}}\n",
    "beta-binomial": "model: beta-binomial\ndata: {simulate: {n: 8, seed: 2}}\n",
    "gamma-poisson": "model: gamma-poisson\nprior: {shape: 3, rate: 1}\ndata: {simulate: {n: 8, seed: 2}}\n",
    "normal-normal": "model: normal-normal\nsigma: 2\nprior: {mean: -3, sd: 2}\ndata: {simulate: {n: 8, seed: 2}}\n",
}


def table(scenario):
    """The rows of steps.csv, with numbers as floats and empty cells as None."""

    def value(cell):
        try:
            return float(cell)
        except ValueError:
            return cell or None

    rows = csv.DictReader(io.StringIO(steps_csv(scenario.stops)))
    return [{key: value(cell) for key, cell in row.items()} for row in rows]


def marks(picture, kind):
    return [mark for mark in picture.marks if isinstance(mark, kind)]


def gif(path):
    """Each frame's pixels, and its delay in milliseconds."""
    with Image.open(path) as image:
        frames = [(np.array(frame.convert("RGB")), frame.info["duration"]) for frame in ImageSequence.Iterator(image)]
    return [pixels for pixels, _ in frames], [delay for _, delay in frames]


def movie(path):
    """Each frame's pixels, and what ffmpeg says of the stream."""
    reader = imageio_ffmpeg.read_frames(str(path))
    width, height = next(reader)["size"]
    frames = [np.frombuffer(frame, np.uint8).reshape(height, width, 3) for frame in reader]
    said = subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-i", path], capture_output=True, text=True).stderr
    return frames, said


def psnr(first, second):
    return 10 * np.log10(255**2 / max(np.mean((first.astype(float) - second) ** 2), 1e-9))


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

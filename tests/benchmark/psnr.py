"""Prints the lowest PSNR of any step of the MP4s in one folder against the PNG frames in another."""

import sys
from itertools import islice
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image

movies, frames, per_step = Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3])
errors = []
for movie in movies.glob("*.mp4"):
    # After the metadata come the frames, and each step ends on its own picture.
    decoded = islice(imageio_ffmpeg.read_frames(str(movie)), per_step, None, per_step)
    for pixels, png in zip(decoded, sorted((frames / movie.stem).glob("*.png")), strict=True):
        errors.append(np.mean((np.frombuffer(pixels, np.uint8) - np.array(Image.open(png), np.float32).ravel()) ** 2))
print(10 * np.log10(255**2 / max(errors)))

"""A plain matplotlib redraw loop with imageio's defaults.

Usage: python plain_density.py FOLDER     (matches density.yaml)
"""

import sys
from pathlib import Path

import imageio.v2 as imageio
import matplotlib.pyplot as plt
import numpy as np
from scipy.stats import beta

out = Path(sys.argv[1])
out.mkdir(parents=True, exist_ok=True)
plt.switch_backend("Agg")
p = np.linspace(0, 1, 500)
figure, axes = plt.subplots(figsize=(12.8, 7.2), dpi=150)
frames = []
for n, k in enumerate(np.cumsum([0, *(np.random.default_rng(1).random(100) < 0.7)])):
    posterior = beta(2 + k, 2 + n - k)
    inside = np.linspace(*posterior.interval(0.95), 200)
    axes.clear()
    axes.plot(p, beta.pdf(p, 2, 2), "--", label="Prior")
    axes.plot(p, beta.pdf(p, 1 + k, 1 + n - k), ":", label="Likelihood")
    axes.plot(p, posterior.pdf(p), label="Posterior")
    axes.fill_between(inside, posterior.pdf(inside), alpha=0.2)
    axes.set(title=f"{k} of {n}", xlabel="p", ylabel="density", ylim=(0, 10))
    axes.legend(loc="upper left")
    figure.canvas.draw()
    frames.append(np.array(figure.canvas.buffer_rgba())[..., :3])
imageio.mimsave(out / "density.gif", frames, duration=500, loop=0)
imageio.mimsave(out / "density.mp4", frames, fps=2, macro_block_size=2, output_params=["-r", "10"])

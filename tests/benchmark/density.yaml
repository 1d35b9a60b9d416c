# The work that plain_density.py does: 100 steps after the prior, as GIF and MP4.
model: beta-binomial
prior: {a: 2, b: 2}
truth: 0.7
data: {simulate: {n: 100, seed: 1}}
hold: 0
figures:
  density: {view: density}

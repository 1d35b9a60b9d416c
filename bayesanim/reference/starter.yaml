# yaml-language-server: $schema=scenario.schema.json
# Settings at the top hold for every figure. A figure, a panel or a step may override them.
title: Is the coin fair?
model: beta-binomial             # Or table, gamma-poisson, normal-normal.
prior: {a: 2, b: 2}              # Or uniform, jeffreys, {mean: 0.5, strength: 4}, or a list of priors.
data:
  outcomes: H T H H T H H H T H  # Or totals: {n: 10, successes: 7}, or file: flips.csv
  success: H
interval: {level: 95%}           # Add `kind: hdi` for the highest-density interval.
queries:
  biased: {above: 0.5}
labels:
  p: p, the chance of heads

figures:                         # Each name becomes a file.
  answer:
    view: density                # Or stacked, update, ridges, estimate, predictive.
    at: last                     # A still, as PNG and PDF.
  flip-by-flip:
    view: density                # With no `at`: an animation, as GIF and MP4.
    show: [previous, posterior, interval, tape]
    frames_per_step: 8

# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Measuring g with a pendulum. The twelve measurements are simulated.
title: How strong is gravity here?
model: normal-normal
sigma: 0.15                      # The known standard deviation of one measurement.
prior: {mean: 10, sd: 0.25}
truth: 9.81
data:
  simulate: {n: 12, seed: 3}
labels:
  mean: g, in m/s²

figures:
  measuring:
    view: density
    show: [prior, likelihood, posterior, interval, throws]    # `throws` puts the observations along the axis.
    frames_per_step: 10
    seconds_per_step: 0.8
  posterior:
    view: density
    at: last
    show: [prior, likelihood, posterior, interval, throws, formula]

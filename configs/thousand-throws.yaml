# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# A long simulated run. Past 200 observations the steps speed up, and the density axis follows the peak.
title: A thousand throws
model: table
truth: [0.2789525, 0.8635796]
data:
  simulate: {n: 1000, seed: 2019}
seconds_per_step: 0.15

figures:
  spike:
    view: [contour, perspective]
    range: [0, 1]                # The whole table, however narrow the peak.
    show: [throws]
  zoom:
    view: [contour, perspective]
    range: follow                # The window closes in on the posterior.
    frames_per_step: 3
    show: [truth]
    formats: [mp4]
  closing-in:
    view: estimate
    parameter: x
    at: last
    show: [interval, truth]

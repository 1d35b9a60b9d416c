# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Peppered moths, from Colin Rundel's teaching talk (University of Edinburgh, 2018). Equal numbers of dark and pale
# moths meet birds in a sooty aviary. Of 43 survivors, 31 are dark (carbonaria) and 12 pale (typica).
title: Do dark moths survive better in soot?
model: beta-binomial
prior: {a: 1, b: 1}
data:
  totals: {n: 43, successes: 31}
  success: carbonaria
  failure: typica
interval: {level: 0.95}
labels:
  p: p, share of carbonaria among the survivors
  counts: '{successes} of {n} survivors were carbonaria'
  start: Before any moth is collected

figures:
  # The two tabs of the talk's app. `bayesanim preview configs/moths.yaml` gives them its five controls.
  distributions:
    view: stacked
    at: last
    show: [prior, likelihood, posterior]
  credible-interval:
    view: density
    at: last
    range: fixed                 # Zooms in on the posterior.
    show: [posterior, interval]

  build:                         # One curve at a time.
    view: density
    prior: {a: 8, b: 8}
    steps:
      - {at: last, show: [prior]}
      - {show: [prior, likelihood]}
      - {show: [prior, likelihood, posterior, interval, formula]}
    formats: [png, pdf, pptx]

  two-intervals:
    title: Both intervals hold 95%
    view: density
    at: last
    range: fixed
    interval: [{kind: equal-tailed}, {kind: hdi}]
    show: [posterior, interval]

  sceptic:
    view: density
    at: last
    prior:
      - {label: Flat, a: 1, b: 1}
      - {label: Sceptic, mean: 0.5, strength: 40}
    queries:
      favoured: {above: 0.5}
    show: [prior, posterior, queries]

  one-at-a-time:
    view: density
    data: {shuffle: 1}           # The real order was never published, and the figure says so.
    show: [previous, posterior, interval, tape, formula]
    frames_per_step: 6
    seconds_per_step: 0.3

  beta-shapes:                   # The talk's review slide.
    title: Shapes of the Beta distribution
    view: density
    at: last
    data: null
    prior: [{a: 1, b: 1}, {a: 2, b: 2}, {a: 3, b: 1}, {a: 1, b: 3}, {a: 1, b: 5}]
    show: [prior]
    labels: {p: x}

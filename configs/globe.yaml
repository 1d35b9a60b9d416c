# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Tossing a globe and noting what lies under a finger: Richard McElreath, Statistical Rethinking, chapter 2.
title: How much of the globe is water?
model: beta-binomial
data:
  outcomes: W L W W W L W L W
  success: W
labels:
  p: p, the proportion of water
  counts: 'n = {n}:  {successes} water, {failures} land'
seconds_per_step: 1.2

figures:
  tosses:
    view: density
    show: [previous, posterior, tape]
    frames_per_step: 12
  page:
    view: density
    panels: 3x3
    show: [previous, posterior, tape]
  rule:                          # Bayes's rule at work: multiply, then rescale.
    view: update
    show: [previous, likelihood, posterior, tape]
    seconds_per_step: 2
    frames_per_step: 30
  ridges:
    view: ridges
    at: last
  next-ten:
    view: predictive
    at: last
    labels: {future: 'Water in the next {future} tosses'}

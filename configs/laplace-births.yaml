# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Laplace's births in Paris, 1745 to 1770: 241,945 girls and 251,527 boys.
# The counts are as in Gelman and others, Bayesian Data Analysis, section 2.1.
title: Are fewer girls born than boys?
model: beta-binomial
data:
  totals: {n: 493472, successes: 241945}
queries:
  more girls: {above: 0.5}       # The window zooms in, but keeps this threshold in view.
labels:
  p: p, the chance that a child is a girl
  counts: '{successes} girls in {n} births'

figures:
  posterior:
    view: density
    at: last
    show: [posterior, interval, queries]

# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Three priors come to agree. They are the analysts' of Johnson, Ott and Dogucu, Bayes Rules!, chapter 4.
# The data are simulated.
title: Three analysts, one data set
model: beta-binomial
prior:
  - {label: Clueless, a: 1, b: 1}
  - {label: Pessimist, a: 5, b: 11}
  - {label: Optimist, a: 14, b: 1}
truth: 0.45
data:
  simulate: {n: 200, seed: 1}
every: 5

figures:
  agreeing:
    view: density
    show: [posterior, interval]
    frames_per_step: 5
    seconds_per_step: 0.25
  after-twenty:
    view: density
    at: 20
    show: [prior, posterior]
  estimates:
    view: estimate
    at: last
    every: 1
    show: [interval, truth]

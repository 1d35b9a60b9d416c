# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Deaths by horse kick in ten Prussian army corps over twenty years: 122 in 200 corps-years.
# Ladislaus von Bortkiewicz, Das Gesetz der kleinen Zahlen (1898): 109 had none, 65 one, 22 two, 3 three and 1 four.
title: How often did a horse kill?
model: gamma-poisson
prior: {shape: 2, rate: 2}       # About one death a year, held loosely.
data:
  outcomes:
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
    0 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
    1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 3 3 3 4
  shuffle: 1898                  # The counts above are sorted, so they are dealt in an illustrative order.
labels:
  rate: rate, deaths per corps and year
  counts: '{sum} deaths in {n} corps-years'
  start: Before any data

figures:
  posterior:
    view: density
    at: last
    show: [prior, likelihood, posterior, interval, formula]
  year-by-year:
    view: density
    every: 4
    show: [prior, posterior, interval, tape]
    frames_per_step: 4
    seconds_per_step: 0.2
  next-year:
    view: predictive
    at: last
    labels: {future: Deaths in one corps next year}

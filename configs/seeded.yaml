# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# A new run of the ball and table. Change the seed for another coin; raise n and the earlier throws stay.
title: Where is the coin?
model: table
data:
  simulate: {n: 30, seed: 6}     # Add `generator: r` for the run that R's set.seed gives in dos Reis's script.
queries:
  front left: {x: {below: 0.5}, y: {below: 0.5}}

figures:
  throws:
    view: [contour, perspective]
    show: [interval, throws, tape]
  answer:
    view: contour
    at: last
    show: [interval, queries, truth, throws]
  marginals:                     # Every one-parameter view also serves x or y alone.
    view:
      - {view: density, parameter: x}
      - {view: density, parameter: y}
    at: last
    show: [prior, posterior, interval, truth, formula]

# yaml-language-server: $schema=../bayesanim/reference/scenario.schema.json
# Bayes's ball and table, as Mario dos Reis taught it at the 2019 Workshop on Phylogenomics in Český Krumlov.
# A coin lies hidden on a table. We hear only whether each ball stops left or right of it, and in front or behind.

# Settings at the top hold for every figure.
title: Where is the coin?
model: table
truth: [0.2789525, 0.8635796]    # The lecture's coin. It is drawn only where `show` asks for it.
data:
  cumulative:                    # The lecture's totals after each of its 30 throws.
    left:  [0,0,1,1,1,2,2,3,3,3,4,5,5,5,5,5,5,5,6,6,6,7,7,7,7,7,7,8,8,9]
    front: [1,2,3,4,5,5,6,7,8,9,10,10,11,12,13,14,15,16,17,18,19,20,20,21,22,23,24,25,25,26]
zlim: 33                         # One height for the whole run, so that the surface is seen to rise.

# Each name becomes a file in output/cesky-krumlov/.
figures:
  table:                         # `at` makes a still.
    view: diagram
    at: 1
    title: Bayes's table
    labels: {counts: 'Is the ball left or right of the coin?  In front or behind?'}

  perspective:                   # Anything else is a sequence, with a step for each throw.
    view: perspective
    formats: [gif, mp4, png, pdf]

  contour:
    view: contour

  surface:
    view: perspective
    at: last

  reveal:                        # A step may override any setting.
    view: contour
    interval: [50%, 95%]
    steps:
      - {at: last, show: [interval]}
      - {show: [interval, truth]}
      - {show: [interval, truth, throws]}
    formats: [png, pdf, pptx]

  classic:                       # The lecture's own black wire mesh.
    view: perspective
    theme: classic

  story:
    view: [contour, perspective]
    interval: [50%, 95%]
    show: [interval, throws, tape]
    frames_per_step: 10          # The surface glides from throw to throw.
    steps:
      - all
      - {show: [interval, throws, tape, truth], title: There it is}
    formats: [gif, mp4, pptx, html]

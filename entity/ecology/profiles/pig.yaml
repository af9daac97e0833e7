format: 1

hunger: {}
foraging:
  manner: root
  bite: 8
  wear: 0.5
breeding:
  cap: 6

format: 1

hunger: {}
foraging:
  bite: 8
  wear: 0.05
  search_radius: 8
  speed_multiplier: 0.6
breeding:
  interval: 6000
  rest: 12000

format: 1

hunger: {}
foraging:
  manner: peck
  bite: 4
  bite_ticks: 15
  wear: 0.03
  search_radius: 8
  speed_multiplier: 1
breeding:
  interval: 6000
  rest: 12000

format: 1

hunger: {}
foraging:
  bite_ticks: 60
  speed_multiplier: 0.7
breeding:
  cap: 6
  interval: 24000
  rest: 48000

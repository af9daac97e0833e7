format: 1

hunger: {}
foraging:
  bite_ticks: 60
  speed_multiplier: 0.7
breeding: {}

format: 1

hunger: {}
foraging:
  bite_ticks: 60
  speed_multiplier: 0.7
breeding: {}
fleeing:
  flight_distance: 6
  wary_distance: 0
  speed_multiplier: 1.25
parenting:
  butt_damage: 3
herding:
  spread: 7
  personal_space: 2.2
  speed_multiplier: 0.8
  rest_time: 1600
spawning:
  herd: [4, 6]

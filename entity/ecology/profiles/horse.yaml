format: 1

hunger: {}
foraging:
  bite_ticks: 60
  speed_multiplier: 0.7
breeding:
  cap: 6
  interval: 24000
  rest: 48000
fleeing:
  flight_distance: 12
  speed_multiplier: 1.6
  stamina: 200
  stampede_radius: 10
parenting:
  shield_distance: 2.5
  butt_damage: 3
herding:
  sight: 24
  spread: 8
  personal_space: 3
  speed_multiplier: 1.1
  rest_time: 1600
spawning:
  herd: [3, 6]

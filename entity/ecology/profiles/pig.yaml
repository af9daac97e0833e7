format: 1

hunger: {}
foraging:
  manner: root
  bite: 8
  wear: 0.5
breeding:
  cap: 6
fleeing:
  flight_distance: 6
  wary_distance: 2
  speed_multiplier: 1.25
  stampede_radius: 4
parenting:
  butt_damage: 2
herding:
  spread: 8
  selfishness: 0.5
  speed_multiplier: 0.8
  rest_time: 2400
spawning:
  herd: [3, 4]

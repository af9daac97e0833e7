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
fleeing:
  predators: [fox, ocelot]
  strategy: freeze
  flight_distance: 8
  speed_multiplier: 1.5
  stamina: 40
  stampede_radius: 4
parenting:
  predators: [fox, ocelot]
  follow_distance: 2
  guard_distance: 8
  shield_distance: 1.5
  butt_damage: 0
herding:
  sight: 12
  spread: 5
  personal_space: 1.2
  selfishness: 0
  speed_multiplier: 0.8
  rest_time: 2400
  travel_time: 100
spawning:
  herd: [4, 6]

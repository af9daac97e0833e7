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
fleeing:
  predators: [wolf, fox, cat]
  strategy: zigzag
  flight_distance: 8
  speed_multiplier: 1.8
  stamina: 60
  stampede_reach: 1
parenting:
  guard_distance: 0
  weaning_age: 12000
spawning:
  herd: [4, 6]

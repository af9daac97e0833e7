format: 1

flocking:
  personal_space: 1.2
  cohesion: 1.5
  speed_multiplier: 1.2
  rest_time: 0
  travel_time: 1200
spawning:
  herd: [7, 10]
  more_biomes: [river]

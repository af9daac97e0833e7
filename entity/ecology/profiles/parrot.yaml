format: 1

flocking:
  sight: 24
  spread: 8
  personal_space: 2.2
  speed_multiplier: 0.75
  rest_time: 500
  travel_time: 700
  formation: 0.5
spawning:
  herd: [7, 9]
  more_biomes: [animal !frozen]
  weight: 20

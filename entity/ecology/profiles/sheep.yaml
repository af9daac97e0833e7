format: 1

hunger: {}
foraging: {}
breeding:
  cap: 14
  interval: 6000
  rest: 12000
fleeing:
  predators: [wolf]
parenting:
  predators: [wolf]
herding: {}
spawning:
  herd: [6, 9]

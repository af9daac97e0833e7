format: 1

hunger:
  per_day: 60
  full_at: 60
  starvation_interval: 3600
hunting:
  prey: [rabbit, chicken, cod]
  scent_radius: 32
  scarce_at: 3
  stamina: 400
breeding:
  well_fed: 60
  cap: 4
  rest: 48000
parenting:
  predators: [wolf]

format: 1

hunger:
  per_day: 60
  full_at: 60
  starvation_interval: 3600
hunting:
  prey: [sheep, rabbit, fox]
breeding:
  well_fed: 60
  cap: 8
  radius: 64
  rest: 48000
parenting:
  predators: []
  follow_distance: 4

format: 1

hunger:
  per_day: 60
  full_at: 60
  starvation_interval: 1800
hunting:
  prey: [sheep, rabbit, fox]
breeding:
  well_fed: 60
  cap: 7
  rest: 48000

format: 1
hunger:
  per_day: 0
  hungry_below: 10
  full_at: 33

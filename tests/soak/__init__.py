"""An hour of play over a bad link, after which nothing may have worn. See docs/faults.md."""

# What is left out has the server's default.
settings:
  language: eng
  bug-report: false
  download-spark: false
network:
  compression-level: 1  # as Wildrock's. Its own, 7, would cost it more.
  async-compression: false
level-settings:
  auto-tick-rate: false  # or the world would skip ticks that the server counts
chunk-ticking:
  tick-radius: 5
  per-tick: $chunks_drawn
memory-compression:
  enable: false  # It spends CPU to save memory.

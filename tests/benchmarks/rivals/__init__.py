"""One scene, played in turn by Wildrock, Dragonfly and PowerNukkitX. See docs/rivals.md."""

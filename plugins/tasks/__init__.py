"""Work that plugins do later: on the world thread by ticks, or beside it on trio."""

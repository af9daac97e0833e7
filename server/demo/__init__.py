"""`wildrock demo`: a lively scene to watch in the inspector, in a world that is thrown away."""

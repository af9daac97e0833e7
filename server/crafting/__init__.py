"""Making items from items: recipes in a grid, repairs, smelting and fuel."""

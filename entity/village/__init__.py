"""Villages, and what their people sell."""

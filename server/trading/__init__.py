"""The trade screen."""

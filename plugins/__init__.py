"""The API that plugin authors see."""

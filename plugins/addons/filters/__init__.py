"""Filters: the conditions that packs put on goals, sensors and events."""

from wildrock.plugins.addons.filters.compiler import ALWAYS, Filter, compile_filter
from wildrock.plugins.addons.filters.subjects import NO_SCENE, FilterError, Scene

__all__ = ["ALWAYS", "NO_SCENE", "Filter", "FilterError", "Scene", "compile_filter"]

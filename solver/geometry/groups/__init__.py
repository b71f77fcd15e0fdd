"""The reflection group that a base generates: its name, its orbits and its majorization."""

from solver.geometry.groups.catalogue import simple_roots
from solver.geometry.groups.group import ReflectionGroup
from solver.geometry.groups.recognition import reflection_group

__all__ = ["ReflectionGroup", "reflection_group", "simple_roots"]

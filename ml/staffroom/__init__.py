"""Staffroom: an analytics warehouse for schools."""

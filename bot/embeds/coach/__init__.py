"""Hints and reviews in words."""

"""Blend, our own method."""

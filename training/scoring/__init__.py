"""Compares lines of `kg extract` with labels. It keeps counts and no mistakes, so that a blind set stays blind."""

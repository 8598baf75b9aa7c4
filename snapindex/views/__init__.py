"""Answers as text and documents."""

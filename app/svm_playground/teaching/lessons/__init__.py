"""Guided lessons: data files of scenes, words and tasks. docs/lessons.md gives the format."""

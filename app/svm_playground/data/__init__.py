"""Data in and out: generators, file readers, scenes and exporters."""

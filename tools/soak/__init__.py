"""A year of visitors, and random kills of the process: python -m tools.soak"""

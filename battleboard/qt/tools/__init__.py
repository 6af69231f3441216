"""This package holds the tools, which decide what the pointer and keys do on the board. One is active at a
time.
"""

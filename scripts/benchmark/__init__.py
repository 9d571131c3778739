"""Times the installed program through a pseudo-terminal: python -m scripts.benchmark"""

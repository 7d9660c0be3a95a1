"""Design, sweep and chart starships for Traveller's High Guard. An unofficial fan work."""

import lazy_loader

# The public names are in __init__.pyi. Each loads on first use, so that the command line doesn't wait for pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

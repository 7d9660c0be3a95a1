"""Running a ship: what it costs and earns, where it can go, and what it finds there."""

import lazy_loader

# The public names are in __init__.pyi. Each loads on first use, as every command imports this package.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

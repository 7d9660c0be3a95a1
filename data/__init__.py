"""The books' figures and the library of designs."""

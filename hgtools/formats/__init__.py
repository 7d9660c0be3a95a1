"""Files: designs, the library, and tables of candidates and results."""

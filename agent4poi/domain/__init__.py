"""Types and pure rules: no I/O beyond reading the bank, no models, no graph."""

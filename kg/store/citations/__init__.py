"""Which papers of the library cite which. `matching` judges one reference, and `table` keeps the verdicts."""

"""Which papers of the library cite which.

`matching` judges one reference, and `table` keeps the verdicts. `systems` tells from them whose system a name means.
"""

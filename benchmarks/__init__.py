"""`make bench`: what a move costs, as ratios to baselines that are measured in the same run."""

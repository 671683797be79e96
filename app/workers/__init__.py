"""RQ workers: the jobs, and the sweep that finds overdue work."""

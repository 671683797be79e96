"""Use cases: load, apply the domain, commit, notify."""

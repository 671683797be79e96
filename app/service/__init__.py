"""Use cases: load, apply the domain, commit. No keys, no Redis commands and no HTTP."""

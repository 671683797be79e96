"""The Palace service. Everything in this package is internal; see docs/compatibility.md."""

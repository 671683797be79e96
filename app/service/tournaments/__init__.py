"""Use cases for tournaments. `app/service/tasks/tournaments.py` runs their rounds."""

"""The worker process: its RQ job, and the two threads that run beside it."""

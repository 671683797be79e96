"""HTTP: routes, schemas, errors, and the gunicorn server."""

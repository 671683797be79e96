return authenticate()

"""All SQL. Query functions take a connection, so a use case is one transaction."""

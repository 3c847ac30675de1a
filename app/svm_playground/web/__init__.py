"""The server: routes, schemas and limits. Holds no mathematics."""

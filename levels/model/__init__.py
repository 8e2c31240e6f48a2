"""The typed model of a level. The loader, its errors, the schema and the reference come from it."""

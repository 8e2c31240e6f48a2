"""The typed models of a level's keys. The loader, the schema and the reference all use them."""

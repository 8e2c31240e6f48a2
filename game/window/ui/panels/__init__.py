"""The instruments' panels. Each stays closed until it is wanted."""

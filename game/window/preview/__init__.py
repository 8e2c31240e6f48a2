"""The predicted path of a body that is aimed or selected."""

"""The rules of play. Nothing here needs GL, arcade or imgui."""

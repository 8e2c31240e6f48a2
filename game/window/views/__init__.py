"""The screens of the game. Each is an `arcade.View`."""

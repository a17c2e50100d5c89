"""The screens of game nights."""

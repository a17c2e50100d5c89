"""What each command, button and form does: call a use case, then show a screen."""

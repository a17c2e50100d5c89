"""Everything that knows about Discord: commands, buttons, embeds and wording."""

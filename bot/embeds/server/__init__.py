"""The screens of /settings, /moderate and /privacy."""

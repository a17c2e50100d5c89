"""The database itself: opening it, migrating it, and running transactions in threads."""

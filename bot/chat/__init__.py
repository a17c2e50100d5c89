"""Talking to Discord: answering, posting and staying connected. It knows no mode."""

from typing import Any

import discord

Interaction = discord.Interaction[Any]

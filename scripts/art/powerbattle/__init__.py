"""The art, sounds and default map of PowerBattle."""

"""The screens of series, tournaments and leagues."""

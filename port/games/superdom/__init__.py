"""Superdom, as in Rockbox 3.14 on the Sansa Fuze+."""

"""Archives and disks, as lists of members that are unpacked when asked for."""

"""An Intuition-style toolkit on the Amiga display: title bar, menus, requesters and gadgets."""

"""What programs draw with, and how they meet the host."""

"""Set-up, benchmarks, and the builders of data/."""

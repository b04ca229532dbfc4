"""The steps of scripts/bundle.py that run once PyInstaller is installed."""

"""The Sansa Fuze+ LCD. `Lcd` is public; see docs/python-api.md."""

from chipset.fuzeplus.lcd import DEPTHS, HEIGHT, WIDTH, Lcd

__all__ = ["DEPTHS", "HEIGHT", "WIDTH", "Lcd"]

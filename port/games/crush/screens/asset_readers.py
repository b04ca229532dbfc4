"""The reader of a user's title tune for CRUSH!. The game and `import` both use it."""

from port.engine.description import TITLE_TUNE
from port.toolkits.audio.soundtrack import read_title_tune

READERS = {TITLE_TUNE: read_title_tune}

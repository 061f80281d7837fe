#!/usr/bin/env python3
"""Play checkers against Crownhead in the browser."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent / "gui"))

from bridge.main import main

if __name__ == "__main__":
    sys.exit(main())

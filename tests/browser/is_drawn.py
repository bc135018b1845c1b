"""Fail unless a PNG is dark lines on a light ground, as a picture is when its colours were understood."""

import sys

from PIL import Image

shades = Image.open(sys.argv[1]).convert("L").histogram()
dark, light = sum(shades[:100]), sum(shades[180:])
sys.exit(0 if 0 < dark < light else f"{sys.argv[1]} has {dark} dark pixels and {light} light ones")

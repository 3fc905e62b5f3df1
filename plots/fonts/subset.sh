#!/bin/sh
# Makes wqy-microhei-gb2312.ttf. Needs the Debian packages fonts-wqy-microhei
# and python3-fonttools.
set -eu
cd "$(dirname "$0")"
/usr/bin/python3 -c '
for row in range(0xA1, 0xF8):
    for cell in range(0xA1, 0xFF):
        for character in bytes([row, cell]).decode("gb2312", "ignore"):
            print(f"{ord(character):X}")
' | /usr/bin/python3 -m fontTools.subset \
	/usr/share/fonts/truetype/wqy/wqy-microhei.ttc --font-number=0 \
	--unicodes-file=/dev/stdin --no-hinting --layout-features= --name-IDs='*' \
	--output-file=wqy-microhei-gb2312.ttf

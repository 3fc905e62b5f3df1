#!/bin/sh
# Makes wqy-microhei-subset.ttf. Needs the Debian packages fonts-wqy-microhei
# and python3-fonttools.
set -eu
cd "$(dirname "$0")"
/usr/bin/python3 -c '
import gzip

def characters(encoding, first, last):
    return "".join(code.to_bytes(2, "big").decode(encoding, "ignore") for code in range(first, last + 1))

simplified = characters("gb2312", 0xA1A1, 0xF7FE)
traditional = characters("big5", 0xA140, 0xC67E)  # its symbols and its common characters
words = gzip.open("../../wordlists/data/chinese.txt.gz", "rt", encoding="utf-8").read()
for character in sorted(set(simplified + traditional + words)):
    if not character.isascii():
        print(f"{ord(character):X}")
' | /usr/bin/python3 -m fontTools.subset \
	/usr/share/fonts/truetype/wqy/wqy-microhei.ttc --font-number=0 \
	--unicodes-file=/dev/stdin --no-hinting --layout-features= --name-IDs='*' \
	--output-file=wqy-microhei-subset.ttf

"""make_icon.py SVG ICO: draws an SVG that holds only rounded rectangles as a Windows icon."""

import math
import struct
import sys
import zlib
from pathlib import Path
from xml.etree import ElementTree

SIDES = (16, 20, 24, 32, 40, 48, 64, 256)

Picture = list[list[list[float]]]


def draw(svg: ElementTree.Element, side: int) -> Picture:
    """Rows of [red, green, blue, alpha], with colours up to 255 and alpha up to 1."""
    scale = side / float(svg.attrib["viewBox"].split()[2])
    rows: Picture = [[[0, 0, 0, 0] for _ in range(side)] for _ in range(side)]
    for shape in svg:
        left, top, width, height, radius = (
            scale * float(shape.attrib[name]) for name in ("x", "y", "width", "height", "rx"))
        colour = bytes.fromhex(shape.attrib["fill"][1:])
        for y in range(int(top), math.ceil(top + height)):
            for x in range(int(left), math.ceil(left + width)):
                # From the pixel's centre to the rectangle that joins the corners' centres.
                dx = abs(x + 0.5 - left - width / 2) - width / 2 + radius
                dy = abs(y + 0.5 - top - height / 2) - height / 2 + radius
                cover = min(radius + 0.5 - math.hypot(max(dx, 0), max(dy, 0)), 1)
                if cover <= 0:
                    continue
                *under, alpha = rows[y][x]
                kept = alpha * (1 - cover)
                rows[y][x] = [(new * cover + old * kept) / (cover + kept)
                              for new, old in zip(colour, under)] + [cover + kept]
    return rows


def png(rows: Picture) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        body = kind + data
        return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))

    lines = b"".join(
        b"\0" + bytes(round(v) for r, g, b, a in row for v in (r, g, b, 255 * a)) for row in rows)
    header = struct.pack(">IIBBBBB", len(rows), len(rows), 8, 6, 0, 0, 0)  # 8-bit RGBA
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines))
            + chunk(b"IEND", b""))


def icon(svg: ElementTree.Element) -> bytes:
    directory = struct.pack("<HHH", 0, 1, len(SIDES))
    images = b""
    for side in SIDES:
        image = png(draw(svg, side))
        offset = 6 + 16 * len(SIDES) + len(images)
        # A side of 256 is written as 0.
        stated = side % 256
        directory += struct.pack("<BBBBHHII", stated, stated, 0, 0, 1, 32, len(image), offset)
        images += image
    return directory + images


if __name__ == "__main__":
    Path(sys.argv[2]).write_bytes(icon(ElementTree.parse(sys.argv[1]).getroot()))

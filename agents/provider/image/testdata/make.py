"""Draws the test pictures with Pillow, so that they owe nothing to the code under test.

Run it in this folder: python make.py. Each picture in looks/ is named for how it is stored.
The PNG of the same name in want/ is what Pillow and Little CMS show for it, where that is
not simply want/opaque.png or want/alpha.png.
"""

import io
import itertools
import os
import struct

from PIL import Image, ImageCms

QUARTERS = [(200, 60, 40), (255, 255, 255), (0, 0, 0), (60, 120, 190)]


def picture(alphas=None):
    im = Image.new("RGBA" if alphas else "RGB", (48, 32))
    for i, colour in enumerate(QUARTERS):
        x, y = i % 2 * 24, i // 2 * 16
        im.paste(colour + ((alphas[i],) if alphas else ()), (x, y, x + 24, y + 16))
    return im


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(n * 65536)) for n in numbers)


def xyz(*numbers):
    return b"XYZ \0\0\0\0" + fixed(*numbers)


def gamma(g):
    return b"curv\0\0\0\0" + struct.pack(">IH", 1, round(g * 256)) + b"\0\0"


def profile(kind, space, pcs, tags):
    white = (0.9642, 1, 0.8249)
    tags = {b"wtpt": xyz(*white), **tags}
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += name + struct.pack(">II", start + len(body), len(data))
        body += data
    header = struct.pack(">I", start + len(body)) + b"\0\0\0\0\2\x10\0\0" + kind + space + pcs
    header += struct.pack(">6H", 2020, 1, 1, 0, 0, 0) + b"acsp" + bytes(28) + fixed(*white)
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def rgb(red, green, blue):
    curves = {name: gamma(2.2) for name in (b"rTRC", b"gTRC", b"bTRC")}
    primaries = {b"rXYZ": xyz(*red), b"gXYZ": xyz(*green), b"bXYZ": xyz(*blue)}
    return profile(b"mntr", b"RGB ", b"XYZ ", {**primaries, **curves})


def press():
    """A made-up press, as a table of the Lab colour of each mix of full inks."""
    table = b""
    for c, m, y, k in itertools.product((0, 1), repeat=4):
        lightness = (1 - k) * (100 - 30 * c - 35 * m - 8 * y)
        a, b = (1 - k) * (45 * m - 25 * c), (1 - k) * (55 * y - 35 * c)
        table += bytes([round(lightness * 2.55), 128 + a, 128 + b])
    ramp = bytes(range(256))
    lut = b"mft1\0\0\0\0\4\3\2\0" + fixed(1, 0, 0, 0, 1, 0, 0, 0, 1) + ramp * 4 + table + ramp * 3
    return profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": lut, b"A2B1": lut})


P3 = rgb((0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841))
ADOBE = rgb((0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446))
GREY = profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": gamma(1.5)})


def exif(orientation):
    tags = Image.Exif()
    tags[274] = orientation
    return tags


def save(name, im, **options):
    if name.endswith(".tif"):
        options["compression"] = "tiff_lzw"
    if name.endswith((".jpg", ".webp")):
        options["quality"] = 98
    im.save(name, **options)


def tagged(name, im, icc):
    save("looks/" + name, im, icc_profile=icc)
    srgb = ImageCms.createProfile("sRGB")
    shown = ImageCms.profileToProfile(im, io.BytesIO(icc), srgb, ImageCms.Intent.RELATIVE_COLORIMETRIC, "RGB")
    shown.save(f"want/{name}.png", icc_profile=None)


for folder in ("looks", "want", "frames"):
    os.makedirs(folder, exist_ok=True)
opaque, alpha = picture(), picture([255, 0, 255, 128])
opaque.save("want/opaque.png")
alpha.save("want/alpha.png")

T = Image.Transpose
stored = [T.FLIP_LEFT_RIGHT, T.ROTATE_180, T.FLIP_TOP_BOTTOM, T.TRANSPOSE, T.ROTATE_90, T.TRANSVERSE, T.ROTATE_270]
for orientation, turn in enumerate(stored, 2):
    save(f"looks/opaque-turned{orientation}.png", opaque.transpose(turn), exif=exif(orientation))
for ext in ("jpg", "tif", "webp"):
    save(f"looks/opaque-turned6.{ext}", opaque.transpose(T.ROTATE_90), exif=exif(6))
for ext in ("jpg", "png", "tif", "webp"):
    tagged(f"p3.{ext}", opaque, P3)
tagged("adobe.jpg", opaque, ADOBE)
tagged("grey.jpg", opaque.convert("L"), GREY)
tagged("cmyk.jpg", opaque.convert("CMYK"), press())
save("looks/opaque-cmyk.jpg", opaque.convert("CMYK"))
save("looks/opaque-progressive.jpg", opaque, progressive=True)
save("looks/opaque-damaged-exif.jpg", opaque, exif=b"Exif\0\0II*\0\xff\xff\xff\x7f")
save("looks/opaque-wrong-profile.png", opaque, icc_profile=GREY)
save("looks/opaque.gif", opaque)
save("looks/opaque.bmp", opaque.quantize(4))
save("looks/alpha-palette.png", alpha.quantize(4))
save("looks/alpha-lossy.webp", alpha)
save("looks/alpha-lossless.webp", alpha.transpose(T.ROTATE_90), lossless=True, exif=exif(6))
save("looks/alpha.tif", alpha)
for ext in ("png", "tif", "webp"):
    save(f"frames/alpha.{ext}", alpha, save_all=True, append_images=[alpha.transpose(T.ROTATE_180)])

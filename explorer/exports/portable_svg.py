"""A picture as plain SVG 1.1, which slide programs and converters draw as a browser does."""

import base64
import copy
import io
import math
from xml.etree.ElementTree import Element, tostring

from PIL import Image

# An enlarged raster has at least this many pixels to each of the picture's.
RASTER_SCALE = 3
# Converters try only the first, so it is one that every system has or stands in for.
FONTS = "Arial, Helvetica, sans-serif"


def portable_svg(svg: Element) -> str:
    """Rewrites the tree in place."""
    for element in svg.iter():
        element.tag = element.tag.rpartition("}")[2]
    for parent in list(svg.iter()):
        parent[:] = [part for child in parent for part in _plain(child)]
    title = Element("title")
    title.text = svg.attrib.pop("aria-label")
    svg.insert(0, title)
    del svg.attrib["role"]
    namespaces = {
        "xmlns": "http://www.w3.org/2000/svg",
        "xmlns:xlink": "http://www.w3.org/1999/xlink",
    }
    svg.attrib = {**namespaces, "version": "1.1", **svg.attrib, "font-family": FONTS}
    return tostring(svg, encoding="unicode")


def _plain(element: Element) -> list[Element]:
    if element.tag == "image":
        _enlarge(element)
    if offset := element.attrib.pop("stroke-dashoffset", None):
        # LibreOffice ignores the offset by which a path is shown only so far.
        whole = element.attrib["stroke-dasharray"]
        element.set("stroke-dasharray", f"{float(whole) - float(offset):.3f} {whole}")
    if element.attrib.pop("paint-order", None):
        return _halo_and_text(element)
    return [element]


def _halo_and_text(text: Element) -> list[Element]:
    """SVG 1.1 strokes over the fill, so the halo becomes a copy beneath."""
    halo = copy.deepcopy(text)
    for part in halo.iter():
        part.set("fill", halo.attrib["stroke"])
    # LibreOffice drops a text with no fill of its own, whatever its spans have.
    text.attrib.setdefault("fill", halo.attrib["stroke"])
    del text.attrib["stroke"], text.attrib["stroke-width"]
    return [halo, text]


def _enlarge(element: Element) -> None:
    """SVG 1.1 cannot forbid smoothing, so each cell becomes many pixels and keeps its edges."""
    scheme, _, data = element.attrib.pop("href").partition(",")
    image, file = Image.open(io.BytesIO(base64.b64decode(data))), io.BytesIO()
    width, height = (
        cells * max(math.ceil(RASTER_SCALE * float(element.attrib[side]) / cells), 1)
        for side, cells in zip(("width", "height"), image.size, strict=True)
    )
    image.resize((width, height), Image.Resampling.NEAREST).save(file, "PNG")
    element.set("xlink:href", f"{scheme},{base64.b64encode(file.getvalue()).decode()}")
    element.set("image-rendering", "optimizeSpeed")

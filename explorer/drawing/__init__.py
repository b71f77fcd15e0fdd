"""SVG shapes, axes and the palette. Nothing here knows what a picture means."""

"""The Graphs page: any graph, an image, and a table in two predictors."""

from explorer.pages.graphs.graph import graph_controls
from explorer.pages.graphs.image import image_controls
from explorer.pages.graphs.table import show_surface, table_controls
from explorer.pages.layout import Parts, page_of_boards


def show() -> None:
    controls: Parts = {"graph": graph_controls, "image": image_controls, "table": table_controls}
    page_of_boards("graphs", controls, table=show_surface)

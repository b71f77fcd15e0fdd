from typing import Annotated, Literal

from msgspec import Meta

from explorer.boards.core.board import Name, Seed
from explorer.boards.image.paint import BRUSHES, unpack
from explorer.boards.shared.model import Model
from explorer.catalogue.images import GENERATED
from explorer.data.images import MAX_SIDE
from explorer.storage.uploads import Key
from explorer.words import require_choice
from solver import RefusalError

PENALTY = "fused"
MAX_PHOTONS = 200

Noise = Literal["none", "gaussian", "photons", "binary"]


class ImageState(Model, frozen=True):
    picture: Name = "shapes"
    upload: Key = ""
    """Shown in place of the generated picture."""
    side: Annotated[int, Meta(ge=8, le=MAX_SIDE)] = 64
    paint: Annotated[str, Meta(max_length=2000)] = ""
    brush: Annotated[int, Meta(ge=1, le=len(BRUSHES))] = len(BRUSHES)
    noise: Noise = "gaussian"
    sigma: Annotated[float, Meta(ge=0.001, le=10)] = 0.2
    photons: Annotated[int, Meta(ge=1, le=MAX_PHOTONS)] = 8
    """The mean count of a white pixel."""
    seed: Seed = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.penalty != PENALTY:
            raise RefusalError("On an image, the penalty is the fused lasso")
        require_choice("picture", self.picture, GENERATED)
        unpack(self.paint)

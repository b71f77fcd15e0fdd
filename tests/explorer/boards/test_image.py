import base64
import io
import re

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image
from scipy.stats import poisson

from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build
from explorer.boards.image import BOARD
from explorer.boards.image.noise import noisy_image
from explorer.boards.image.paint import BRUSHES, CELLS, pack, unpack
from explorer.boards.image.state import MAX_PHOTONS, ImageState
from explorer.catalogue.images import GENERATED
from explorer.storage.uploads import keep


def with_noise(noise, **fields):
    return BOARD.update(ImageState(**fields), Event("set", fields={"noise": noise}))


def embedded(picture):
    found = re.findall('base64,([^"]+)', picture.markup)
    return [np.array(Image.open(io.BytesIO(base64.b64decode(text)))) for text in found]


@pytest.mark.parametrize(
    ("noise", "generator"),
    [("gaussian", lambda theta: theta**2 / 2), ("photons", cp.exp), ("binary", cp.logistic)],
)
def test_each_noise_gets_its_own_familys_fit_from_one_solve(noise, generator):
    photo = with_noise(noise, side=10)
    problem = noisy_image(photo).problem(photo)
    x, theta = problem.data.values, cp.Variable((10, 10))
    variation = sum(cp.sum(cp.abs(cp.diff(theta, axis=axis))) for axis in (0, 1))
    cost = cp.sum(generator(theta) - cp.multiply(x, theta)) + problem.lam * variation
    cp.Problem(cp.Minimize(cost)).solve(cp.CLARABEL)
    fit = problem.solve(photo.family)
    np.testing.assert_allclose(fit.natural, theta.value, atol=2e-3)
    assert fit.solves == 1


@pytest.mark.parametrize("photons", [1, 8, MAX_PHOTONS])
def test_photon_counts_are_poisson_quantiles(photons):
    image = noisy_image(ImageState(picture="hill", noise="photons", photons=photons, seed=3))
    uniforms = np.random.default_rng(3).random(image.truth.shape)
    np.testing.assert_array_equal(image.data.values, poisson.ppf(uniforms, image.truth))


@pytest.mark.parametrize("noise", ["gaussian", "photons", "binary"])
@pytest.mark.parametrize("picture", GENERATED)
def test_the_first_lambda_reduces_the_error(picture, noise):
    facts = BOARD.picture(with_noise(noise, picture=picture), Viewport()).facts
    assert float(facts["error"]) < float(facts["noise"])


def test_a_stroke_paints_an_unbroken_line_and_leaves_the_noise_elsewhere():
    blank = ImageState(picture="blank", noise="photons")
    painted = BOARD.update(blank, Event("drag", "picture", [(0, 0.9), (1, 0.9)]))
    assert noisy_image(painted).truth[6] == pytest.approx(8 * BRUSHES[-1] / 255)
    np.testing.assert_array_equal(*(noisy_image(p).data.values[12:] for p in (blank, painted)))
    assert BOARD.update(painted, Event("press", "wipe")) == blank


@given(arrays(np.uint8, (CELLS, CELLS), elements=st.integers(0, len(BRUSHES))))
def test_any_paint_fits_in_a_state(layer):
    np.testing.assert_array_equal(unpack(build(ImageState, {"paint": pack(layer)}).paint), layer)


@pytest.mark.parametrize("paint", ["z", "a1025", "5a", "a99999"])
def test_broken_paint_is_refused(paint):
    with pytest.raises(ValueError, match="paint cannot be read"):
        build(ImageState, {"paint": paint})


@pytest.mark.parametrize(("shape", "shown"), [((100, 200), (32, 64)), ((1, 1), (1, 1))])
def test_an_upload_keeps_its_shape_and_is_never_enlarged(shape, shown):
    photo = ImageState(upload=keep({"greys": np.full(shape, 90, np.uint8)}))
    assert [image.shape for image in embedded(BOARD.picture(photo, Viewport()))[::2]] == [shown] * 3


@pytest.mark.parametrize(("side", "live"), [(64, True), (160, False)])
def test_only_a_large_image_waits_for_the_end_of_a_drag(side, live):
    before, now = ImageState(side=side), ImageState(side=side, lam=2)
    picture = BOARD.draw(now, Viewport(dragging=True), before)
    expected = embedded(BOARD.picture(now if live else before, Viewport()))[4]
    np.testing.assert_array_equal(embedded(picture)[4], expected)
    assert ("Let go to fit" in picture.markup) != live


def test_infinite_theta_is_drawn():
    picture = BOARD.picture(ImageState(noise="binary", family="binomial", lam=0), Viewport())
    assert set(embedded(picture)[6].ravel()) == {0, 254}


def test_an_expired_upload_asks_for_the_image():
    assert "Upload it again" in BOARD.picture(ImageState(upload="gone"), Viewport()).caption


def test_the_key_names_infinite_parameters():
    markup = BOARD.picture(ImageState(noise="binary", family="binomial", lam=0), Viewport()).markup
    assert re.findall(">(−?∞)<", markup) == ["−∞", "∞"]

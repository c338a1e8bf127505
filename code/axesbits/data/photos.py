"""Eight photographs that are installed with scikit-image. The credits are those of its documentation."""

from axesbits._arrays import Floats

CREDITS = {
    "camera": "Lav Varshney, CC0",
    "grass": "linolafett on DeviantArt, CC0",
    "gravel": "CC0Textures, CC0",
    "brick": "CC0Textures, CC0",
    "chelsea": "Stefan van der Walt, CC0",
    "coffee": "Rachel Michetti, courtesy of Pikolo Espresso Bar, CC0",
    "astronaut": "NASA, public domain",
    "rocket": "SpaceX, public domain",
}


def photographs() -> list[Floats]:
    """The photographs in the order of `CREDITS`, in grey from 0 (black) to 1 (white)."""
    from skimage import color, data, util

    images = [getattr(data, name)() for name in CREDITS]
    return [color.rgb2gray(image) if image.ndim == 3 else util.img_as_float64(image) for image in images]

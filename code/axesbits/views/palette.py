"""One colour means one thing, in every figure and explorer.

The hues follow Okabe and Ito's set for colour-blind readers. Each constant is the colour on white, and
`ON_DARK` gives its twin for a dark page.
"""

INK = "#22262b"  # text, axis lines, the data itself
MUTED = "#6b7280"  # the mean day, reference lines, "other"
FAINT = "#d9dde3"  # grids, backgrounds
PAPER = "#fffffe"  # the page: halos, gaps between bars

BLUE, VERMILION, GREEN = "#0072b2", "#c85200", "#008561"
PURPLE, AMBER, SKY = "#b0568a", "#b98000", "#3d9bd1"

LEARNED, FOURIER, SHIFTED = BLUE, VERMILION, GREEN
POINT_BITS, AXIS_BITS, LABEL_BITS = SKY, AMBER, PURPLE
CLUSTERS = (BLUE, VERMILION, GREEN, PURPLE, AMBER, SKY)  # always with MARKERS; later clusters are MUTED
MARKERS = ("o", "^", "s", "D", "v", "P")

ON_DARK = {
    INK: "#dfe3ea",
    MUTED: "#9ca4af",
    FAINT: "#3a414b",
    PAPER: "#121212",
    BLUE: "#56b4e9",
    VERMILION: "#f5894a",
    GREEN: "#35c49a",
    PURPLE: "#dd94bd",
    AMBER: "#e8c547",
    SKY: "#a3d5f2",
}


def themed(colour: str) -> str:
    """A CSS colour that follows the page's light or dark scheme."""
    return f"light-dark({colour}, {ON_DARK[colour]})"

"""The views, each of which turns a moment into marks."""

from .contour import Contour
from .density import Density
from .diagram import Diagram
from .estimate import Estimate
from .perspective import Perspective
from .predictive import Predictive
from .ridges import Ridges
from .stacked import Stacked
from .update import Update
from .view import View

VIEWS: dict[str, type[View]] = {
    "perspective": Perspective,
    "contour": Contour,
    "diagram": Diagram,
    "density": Density,
    "stacked": Stacked,
    "update": Update,
    "ridges": Ridges,
    "estimate": Estimate,
    "predictive": Predictive,
}
LAYERS = ("prior", "likelihood", "posterior", "previous", "interval", "queries", "truth", "throws", "tape", "formula")

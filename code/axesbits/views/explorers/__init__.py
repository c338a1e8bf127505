"""Explorers: ipywidgets controls over a drawing that answers in the browser, with or without a kernel."""

from axesbits.views.explorers.eps import eps_explorer
from axesbits.views.explorers.k import k_explorer
from axesbits.views.explorers.shift import shift_explorer

__all__ = ["eps_explorer", "k_explorer", "shift_explorer"]

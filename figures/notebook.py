"""Diagrams for Jupyter's display hooks, and for any HTML page."""

from __future__ import annotations

from typing import Any

from analysis.game.notation import LineText
from figures.diagram import Subject, diagram_of
from figures.saving import svg_text


def svg(subject: Subject, line: LineText | None = None, **options: Any) -> str:
    """An `<svg>` element whose ids no different diagram shares. `options` are those of `draw`."""
    return svg_text(diagram_of(subject, line=line, **options).picture())

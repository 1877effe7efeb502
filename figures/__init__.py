"""The one renderer, and the charts."""

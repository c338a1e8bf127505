"""What `chapters/street.md` shows."""

from axesbits._lazy import exports

__all__, __getattr__ = exports(
    __name__,
    pictures=[
        "unit",
        "day_names",
        "four_weeks",
        "error_curves",
        "meanings",
        "axes_needed",
        "carried_errors",
        "lockdown_day",
    ],
)

"""Bits shown as the count that they name, so that the logarithm is left to the reader."""

RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def as_count(bits: float) -> str:
    """2 to the power of `bits`, to four significant figures: "7.153", "1,024", "2.397 × 10¹¹"."""
    digits, power = f"{2.0**bits:.3e}".split("e")
    if int(power) > 3:
        return f"{digits} × 10{str(int(power)).translate(RAISED)}"
    return f"{2.0**bits:,.{3 - int(power)}f}"

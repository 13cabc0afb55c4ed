"""The colour that each letter is drawn in."""

Rgb = tuple[int, int, int]

# The initials of the English names, as in the statement. The other letters only need to differ.
_COLOURS = {
    "R": "e02b2b", "O": "ff922b", "Y": "ffe03d", "G": "2f9e44", "B": "1c6fd6", "P": "9c36b5",
    "W": "ffffff", "K": "212529", "C": "66d9e8", "M": "f06595", "A": "96f2d7", "D": "6b4423",
    "E": "c0eb75", "F": "ffc9c9", "H": "868e96", "I": "3b2f9e", "J": "0b5d3b", "L": "d0bfff",
    "N": "12294d", "Q": "c9a66b", "S": "ced4da", "T": "0c8599", "U": "a5d8ff", "V": "7950f2",
    "X": "8a1538", "Z": "808000",
}  # fmt: skip
_DARKEST_UNDER_BLACK = 140


def fill(letter: str) -> Rgb:
    red, green, blue = bytes.fromhex(_COLOURS[letter])
    return red, green, blue


def ink(letter: str) -> Rgb:
    """Black or white, whichever is easier to read on the letter's colour."""
    red, green, blue = fill(letter)
    brightness = 0.299 * red + 0.587 * green + 0.114 * blue
    return (0, 0, 0) if brightness >= _DARKEST_UNDER_BLACK else (255, 255, 255)

"""Prolog terms as Python values. `prolog/bridge/json_terms.pl` is the other side."""

import math
import numbers
from typing import Any, NamedTuple

from puzzlog.errors import InputError


class Term(NamedTuple):
    """A compound term: `f(1, a)` is `Term("f", (1, "a"))`."""

    name: str
    arguments: tuple[Any, ...]


class Variable(NamedTuple):
    """An unbound variable. Within one answer, equal numbers mean the same variable."""

    number: int


def to_json(value: Any) -> Any:
    """A value for Prolog. Text becomes an atom, and is never read as Prolog."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return value
    if isinstance(value, numbers.Integral):
        return {"number": hex(int(value))}
    if isinstance(value, numbers.Rational):
        return {"number": f"{value.numerator}r{value.denominator}"}
    if isinstance(value, float) and math.isfinite(value):
        return {"number": f"{value:.17e}"}
    if isinstance(value, Term):
        return {"name": value.name, "arguments": [to_json(part) for part in value.arguments]}
    if isinstance(value, list | tuple) and not isinstance(value, Variable):
        return [to_json(item) for item in value]
    raise InputError(f"Prolog has no term for {value!r}. Use numbers, text, lists or a Term.")


def from_json(json: Any) -> Any:
    match json:
        case list():
            return [from_json(item) for item in json]
        case {"name": name, "arguments": arguments}:
            return Term(name, tuple(map(from_json, arguments)))
        case {"variable": number}:
            return Variable(number)
        case {"float": text}:
            return float(text)
        case {"ratio": text}:
            from fractions import Fraction

            numerator, denominator = (int(part, 16) for part in text.split("/"))
            return numerator if denominator == 1 else Fraction(numerator, denominator)
    return json

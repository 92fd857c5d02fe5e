"""Extractors by name: ours, and those that installed packages offer."""

from collections.abc import Sequence
from importlib.metadata import EntryPoint, entry_points

from kg.errors import KgError, UsageError
from kg.extract.protocol import Extractor

ENTRY_POINT_GROUP = "kg.extractors"

# In running order. A learned extractor weighs its rule's verdict, so it takes that rule's place.
_BUILT_IN = {
    "hardware": "kg.extract.rules.hardware:HardwareRules",
    "learned-hardware": "kg.extract.learned.hardware:LearnedHardware",
    "techniques": "kg.extract.rules.concepts:TechniqueRules",
    "learned-techniques": "kg.extract.learned.concepts:LearnedTechniques",
    "names": "kg.extract.rules.names:NameRules",
    "learned-names": "kg.extract.learned.names:LearnedNames",
    "claims": "kg.extract.rules.claims:ClaimRules",
    "learned-claims": "kg.extract.learned.results:LearnedResults",
    "features": "kg.extract.rules.concepts:FeatureRules",
    "full-text": "kg.extract.rules.full_text:FullTextRules",
    "learned-full-text": "kg.extract.learned.full_text:LearnedFullText",
}
_RULES = [name for name in _BUILT_IN if not name.startswith("learned-")]
_GROUPS = {"rules": _RULES, "learned": list(_BUILT_IN)}


def load_extractors(names: Sequence[str] | None) -> dict[str, Extractor]:
    """The extractors with these names or in these groups, in running order. None means all, installed ones too."""
    known = {name: EntryPoint(name, target, ENTRY_POINT_GROUP) for name, target in _BUILT_IN.items()}
    for point in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name):
        known.setdefault(point.name, point)
    wanted = set(known) if names is None else {member for name in names for member in _GROUPS.get(name, [name])}
    if (unknown := sorted(wanted - set(known))) or not wanted:
        problem = f"There is no extractor named {unknown[0]!r}" if unknown else "No extractor is named"
        raise UsageError(f"{problem}. Choose from: {', '.join([*_GROUPS, *known, 'llm'])}.")
    return {name: _load(point) for name, point in known.items() if name in wanted and f"learned-{name}" not in wanted}


def _load(point: EntryPoint) -> Extractor:
    try:
        extractor: Extractor = point.load()()
        if not callable(extractor.extract) or not isinstance(extractor.version, str):
            raise TypeError("it needs a string `version` and a method `extract`")
    except Exception as error:
        raise KgError(
            f"The extractor {point.name!r} ({point.value}) cannot be loaded: {error}."
            " Repair or uninstall its package, or leave it out with --extractors."
        ) from error
    return extractor

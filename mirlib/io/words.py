"""What a header or a cell says: the vocabulary by which columns get their roles."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import isnan, nan

from mirlib.names import diseases, mirnas

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "<na>", "-", "–", "—"}
_TRUTH = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_NAME = r"s?(names?|ids?|idx|index|symbols?|terms?)?"
# Each pattern is matched to a whole header, as `word` spells it.
HEADERS = {
    "mirna": rf"(human|mature|hsa)?(mir|mirna|microrna){_NAME}",
    "disease": rf"(disease|disorder|phenotype|condition|diagnosis|cancer){_NAME}"
    r"|cancertypes?",
    "mesh_name": r"mesh(name|heading|term)",
    "pmid": r"(paper|article)?(pmid|pubmed)s?(ids?)?",
    "year": r"(pub|publication)?year(published|ofpublication)?",
    "category": r"category|code|evidencecode",
    "causal": r"(is)?causal(ity)?",
    "species": rf"(ncbi)?(species|organism|tax|taxon|taxonomy){_NAME}",
    "link": r"(is|has)?(link|linked|label|association|associated|interaction|known|y"
    r"|ytrue|truth|groundtruth|role)",
    "amount": r"value|class|freq|count|n|score|weight|rating|relation|edge|status",
    "source": r"(ref|reference|paper|citation|source|literature|publication|article"
    r"|study|evidence)s?(ids?)?",
    "other RNA": rf"(lnc|circ|(lnc|circ|nc|pi|sno)?rna){_NAME}",
    "other domain": rf"(gene|protein|drug|target|compound|microbe){_NAME}",
    "node": r"from|to|head|tail|row|col|column|node|name|id|idx|index|assay|probe",
    "notes": r"(note|remark|comment|description)s?",
    "statistic": r"basemean|logfc|(log)?foldchange|(adj)?[pq](val|value)?|padj|fdr|fc",
    "measure": r".*(direction|regulat|expression|change|logfc|effect|trend|correlation"
    r"|pval|fdr).*|sign|updown|up|down|de",
    "serial": r"id|.*(idx|index)",
    "grouping": r"(is|in)?(train|test|fold|split|set|sex|gender|group|batch)(ing)?"
    r"|.*(vivo|vitro|marker|diagnostic|prognostic|therapeutic).*",
    "about a name": r".*ids?|.*(accession|family|cluster|precursor|alias|synonym|root"
    r"|parent|category|class|type|abbreviation|tissue|sample|mesh).*",
}
_VAGUE = {"measure", "serial", "grouping", "about a name"}  # these mark no header line
_YES = re.compile(
    r"(?i)1|y|yes|t|true|x|\+|✓|pos(itive)?|(associat|relat)(ed|ion)|link(ed)?|known"
    r"|confirmed|verified|validated|present|causal|ja|oui|s[iíì]|是"
)
_NO = re.compile(
    r"(?i)0|-1|n|no|f|false|neg(ative)?|absent|decoy|random|refuted|(not?|non)[ _-].+"
    r"|(un|non)(associated|related|linked|known|confirmed|verified|labell?ed)"
    r"|unchanged|n\.?s\.?|nein|non|否"
)
DENIAL = re.compile(r"(?i)(not? |non.?sig|un(changed|confirmed)).*|n\.?s\.?")
DIRECTION = re.compile(r"(?i)(up|down|over|under|high|low|increase|decrease).*")
HUMAN = re.compile(r"(?i)sapiens|(?<!non.)\b(humans?|patients?|homo|hsa?|9606)\b")
ANIMAL = re.compile(
    r"(?i)\b(mouse|mice|murine|mus|musculus|rats?|rattus|norvegicus|mmu|rno|zebrafish"
    r"|danio|pig|sus|dog|canis|cow|bos|chicken|gallus|rabbit|monkey|macaca|sheep|drosophila|elegans)\b(?!-)"
)
_MIRNA = re.compile(
    r"(?i)([a-z]{3,5}\W)?(mir|let|micro\W?rna)(na|let)?[\W_]?(\d(?![a-z]{5})|bart|bhrf|[khu]\w?\d)\S*"
)


def word(header: str | None) -> str:
    """A header without case, punctuation, units and numbering."""
    ordinal = r"^(first|second(ary)?|third|other|additional|further)\b"
    return re.sub(rf"{ordinal}|\(.*\)|[\W\d_]", "", (header or "").casefold())


@lru_cache(maxsize=10_000)
def says(header: str | None, *kinds: str) -> bool:
    """Whether a header is of one of these kinds; of any, if none is given."""
    pattern = "|".join(HEADERS[kind] for kind in kinds or HEADERS.keys() - _VAGUE)
    name = re.search(r"(?i)mir\W*\d|^\w\d\d", header or "") or is_mirna(header)  # p53
    return bool(re.fullmatch(pattern, word(header))) and not name


@lru_cache(maxsize=10_000)
def answer(cell: str) -> str:
    """ "yes" or "no", however a cell spells it; any other cell as it is."""
    plain = f"{number(cell):zg}" if is_number(cell) else cell
    if _YES.fullmatch(plain):
        return "yes"
    return "no" if _NO.fullmatch(plain) else cell


def number(cell: str | None) -> float:
    """A cell as a number, or NaN. A decimal comma, yes and no are understood."""
    try:
        return float((cell or "nan").replace(",", ".").replace("−", "-"))
    except ValueError:
        return _TRUTH.get(str(cell).lower(), nan)


def is_number(cell: str) -> bool:
    """Whether a cell can be read as a number."""
    return not isnan(number(cell))


def is_mirna(cell: str | None) -> bool:
    """Whether a cell looks like a miRNA of any species."""
    if not cell or re.fullmatch(r"(?i)mi(cro)?rna[ _.]?\d", cell):  # a numbered header
        return False
    return len(cell) < 99 and bool(_MIRNA.fullmatch(cell) or mirnas.identify(cell))


def is_disease(cell: str) -> bool:
    """Whether a cell names a disease, if only ambiguously."""
    return len(cell) < 200 and bool(diseases.meanings(cell))


def is_name(cell: str | None) -> bool:
    """Whether a cell is a miRNA or a disease, and no header such as "Cancer"."""
    if not cell or is_number(cell):
        return False
    return is_mirna(cell) or (is_disease(cell) and not says(cell))


TESTS = {"mirna": is_mirna, "disease": is_disease}


def names_in(side: str, cell: str) -> list[str]:
    """A cell is a list only if it is no name itself and every part is one.

    >>> names_in("mirna", "miR-21; miR-143/145")
    ['miR-21', 'miR-143', 'miR-145']
    """
    if mirnas.identify(cell) if side == "mirna" else is_disease(cell):
        return [cell]
    cell = re.sub(r", ?-(?=\d)", "/", cell) if side == "mirna" else cell  # miR-21, -155
    last_resort = r"[][;|,、，'\s]" if side == "mirna" else "/"
    for separator in (r"[;|]", r"[;|,&]|\band\b", last_resort):
        parts = [part.strip() for part in re.split(separator, cell) if part.strip()]
        if len(parts) > 1 and all(map(TESTS[side], parts)):
            return [name for part in parts for name in names_in(side, part)]
    return mirnas.split_slashes(cell) if side == "mirna" else [cell]


def share(cells: Iterable[str | None], test: Callable[[str], object]) -> float:
    """The share of the filled cells that pass a test."""
    found = {c: n for c, n in Counter(cells).items() if c and c.lower() not in MISSING}
    return sum(n for c, n in found.items() if test(c)) / max(sum(found.values()), 1)


def kind_of(cells: Sequence[str | None]) -> str:
    """What most of a column holds: a "number", "mirna", "disease" or "text"."""
    for kind, test in {"number": is_number, **TESTS}.items():
        if share(cells, test) >= 0.5:
            return kind
    return "text" if share(cells, bool) else "empty"


def is_human(species: str) -> bool:
    """Whether a cell of a species column names humans, or nothing."""
    return species.lower() in MISSING or bool(HUMAN.search(species))


def names_an_animal(cell: str) -> bool:
    """Whether a cell is a few words, one of which is a species other than ours."""
    return cell.count(" ") < 3 and bool(ANIMAL.search(cell))

"""What a heading of a free sheet suggests. Case, spaces and punctuation make no difference."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache


class Role(Enum):
    """The values are for notes."""

    INPUT = "inputs"
    CANDIDATE = "candidates"
    PARSE = "hidden structure"
    FREQUENCY = "frequencies"
    CONSTRAINT = "a constraint"
    LABEL = "labels"
    WEIGHT = "tableau weights"
    SCORE = "scores"
    REMARK = "remarks"
    IGNORED = "by --ignore"


OF_NUMBERS = (Role.FREQUENCY, Role.WEIGHT, Role.LABEL, Role.SCORE)

_FORM = r"( ?(forms?|reps?|representations?|strings?))?"
_ID = r"(#|ids?|index|no|nr|num|numbers?)"
_PROBABILITY = r"(prob|probs|probabilit\w+|proportions?|prop|percent\w*|%)"
_OBSERVED = (
    r"(freqs?|frequenc\w+|counts?|tokens?|types|obs|observed|attested|winners?|wins|optimal|optimum"
    r"|optima|häufigkeit|anzahl|fréquence|frecuencia|frequenza|frequência|частота)"
)
_WEAK = r"(opt|win|n|p|f|#)"
_QUALIFIERS = rf"(({_WEAK}|raw|rel|relative|corpus|type|training|target|of|is|output|td) ?){{0,3}}"
HARMONY = re.compile(r"(harmon(?:y|ie|ia)|armon[ií]a|гармония|h)( scores?| values?| [hx])?")
TOTALS = re.compile(
    r"(grand |weighted )?(totals?|sums?|summe|violations)( (of )?(viol\w+|marks|harmony))?"
)
WEIGHTS = re.compile(r"((constraint|initial|final|fitted) )?(weights?|wts?|ranking values?)( w)?")
PROBABILITY = re.compile(rf"{_PROBABILITY}|p")
_ROLES = {
    Role.INPUT: rf"(inputs?|urs?|underlying|eingabe|entrée|entrada){_FORM}",
    Role.CANDIDATE: (
        rf"(outputs?|(output )?cand(idate)?s?|srs?|surface|overt|[ck]andidat(s|en|os?)?){_FORM}"
    ),
    Role.PARSE: r"hidden( ?(struct\w*|forms?|rep\w*))?|hr|parses|full structure",
    Role.WEIGHT: rf"(tab|tableau|input|ur) ?({_PROBABILITY}|{_OBSERVED}|weights?|wt)",
    Role.FREQUENCY: rf"{_QUALIFIERS}(({_OBSERVED}|{_PROBABILITY}) ?){{1,2}}{_QUALIFIERS}",
    Role.LABEL: (
        rf"(cand|candidate|input|output|tableau|tab|row|item|word|erc|subject|speaker|trial) ?{_ID}"
        r"|lexemes?|gloss(es)?|meaning|translation|language|dialect|speaker|participant|trial"
        r"|row ?names|labels?|examples?|rank|stratum|losers?"
    ),
    Role.SCORE: (
        rf"(?!e?h$)((e|exp|neg|negative) ?)?{HARMONY.pattern}|h harmony|{TOTALS.pattern}"
        r"|((hg|harmonic|weighted) )?scores?|penalty|likelihood|residuals?|errors?|p le"
        r"|(pred|predicted|predictions?|expected|model|fitted|maxent)( .*)?"
        rf"|(pred|predicted|log|ln)( ?({_PROBABILITY}|{_OBSERVED}|p|likelihood|lik))+"
    ),
    Role.REMARK: r"comments?|notes?|remarks?",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}

# Real constraints have these names too.
MAYBE_FREQUENCY = re.compile(rf"{_WEAK}|(opt\w+|(freq|prob|count|token|winner|observed)\w*) .*")
MAYBE_OTHER = re.compile(
    rf"{_ID}|row|item|word|type|tableau|subject|condition|group|set|name"
    r"|eh|exp|cost|weight|wt|[ehnopxzσ]|p [x*]|l ?l"
)

_FAMILY = re.compile(
    r"[*∗¬]|(?i:max|dep|ident|id|align|agree|faith|anchor|parse|fill|onset|ons|ocp)(?![a-z])"
    r"|No-?[A-Z]|(?i:no ?coda|ftbin|nonfin|faith|ident(?!if)|contig|linearity|uniformity|integrity)"
)
_STYLE = re.compile(r"\w[-/:&\[(]\S|[a-z][A-Z]|^[A-Z]{1,4}\d*$|^(?i:con(straint)?) ?\d")


@lru_cache(maxsize=1024)
def plain(heading: str) -> str:
    """The words of a heading, in lower case. No heading that has a meaning here is long."""
    if len(heading) >= 50:
        return "…"
    return " ".join(re.findall(r"[^\W_]+|[#%*]", unicodedata.normalize("NFKC", heading).lower()))


@lru_cache(maxsize=1024)
def role_of(heading: str) -> Role | None:
    words = plain(heading)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)


def says(pattern: re.Pattern[str], heading: str) -> bool:
    return bool(pattern.fullmatch(plain(heading)))


def may_count(heading: str) -> bool:
    """Whether frequencies could stand under it."""
    return not heading or role_of(heading) == Role.FREQUENCY or says(MAYBE_FREQUENCY, heading)


def may_score(heading: str) -> bool:
    """Whether numbers under it could be scores, labels or the like."""
    return role_of(heading) in OF_NUMBERS or says(MAYBE_OTHER, heading)


def names_constraint(heading: str) -> bool:
    """Whether the heading begins as a well-known family does, such as `*Coda` or `Max-IO`."""
    return bool(_FAMILY.match(heading)) and not says(MAYBE_OTHER, heading)


def resembles_constraint(heading: str) -> bool:
    """Whether the heading is at least written as constraints are, such as `Obs-Voice` or `C1`."""
    return names_constraint(heading) or bool(_STYLE.search(heading))

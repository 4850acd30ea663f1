"""Turn a method's scores into chances, by what came true in the past."""

from scipy.special import expit

from mirlib import dates
from mirlib.linalg import Array
from mirlib.methods.blend.forecast import rehearse
from mirlib.methods.blend.logistic import draw_cases, fit_logistic, shift_to_expect
from mirlib.methods.contract import Method
from mirlib.network import Network

YEARS = 3
MIN_LATER_LINKS = 200


def chances(network: Network, scores: Array, method: Method, seed: int) -> Array | None:
    """Each unknown pair's chance of being reported within three years.

    The network of three years ago is scored, and a logistic curve is fitted to
    what came true since. The curve is then shifted until it expects as many new
    links from today's scores as there were then. None without enough dates.
    """
    if network.evidence is None or dates.years(network.evidence).isna().all():
        return None
    # A few later links of one's own do not bring the record up to their date.
    last = dates.pubmed_ids(network.evidence).quantile(0.98, "higher")
    rehearsal = rehearse(network, dates.years_before(last, YEARS))
    if rehearsal is None:
        return None
    past, later = rehearsal
    if (
        min(later.sum(), past.known.sum()) < MIN_LATER_LINKS
        or (~network.known).sum() < 2 * later.sum()
    ):
        return None
    then = method.score(past).to_numpy()
    cases, weights = draw_cases(later, ~(later | past.known), seed, past.known)
    (slope,), _ = fit_logistic(then[cases][None], later[cases], weights, 1.0)
    logits = max(slope, 0) * scores
    return expit(logits + shift_to_expect(later.sum(), logits[~network.known]))

"""The general lemmas that a claim of one's own may cite. `docs/library.md` states each."""

from proofs.theory import chance, conditioning, inconsistency, maxima, positions, sums, vectors

LEMMAS = {
    lemma.id: lemma
    for lemma in (
        sums.sum_of_nonnegatives,
        sums.sum_of_one_term,
        sums.sum_at_least,
        sums.sum_at_most,
        sums.sums_commute,
        sums.count_range,
        sums.count_less,
        sums.count_short_of_all,
        sums.least_is_least,
        sums.powers_grow,
        positions.positions_in_range,
        positions.positions_follow_the_ranking,
        positions.positions_sum,
        maxima.one_is_highest,
        inconsistency.no_ranking_fits,
        sums.sum_scaled,
        sums.count_is_a_sum,
        sums.power_laws,
        vectors.dot_moves,
        chance.mean_at_most,
        chance.mean_of_a_difference,
        chance.mean_of_a_sum,
        chance.mean_by_trials,
        conditioning.mean_by_kinds,
        conditioning.mean_given_kind,
    )
}

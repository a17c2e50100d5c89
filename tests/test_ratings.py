"""What the rating model promises, for any field and any places."""

from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from bot.core.modes.race import MOST_RACERS
from bot.service.ratings import NEWCOMER, points, rate, rate_any_field
from bot.store.records import Skill

skills = st.builds(Skill, st.floats(5, 45), st.floats(1, NEWCOMER.sigma))
places = st.lists(st.integers(1, 13), min_size=2, max_size=60)


def duel(one: Skill, other: Skill, ranks: list[int]) -> Skill:
    """By the model that made the ratings of format 0001, so those carry on."""
    model = PlackettLuce()
    (new,), _ = model.rate([[model.rating(*one)], [model.rating(*other)]], ranks=ranks)
    return Skill(new.mu, new.sigma)


@given(skills, places)
def test_among_equals_a_better_place_earns_more_and_no_more_than_a_duel(skill, ranks):
    gains = [new.mu - skill.mu for new in rate([skill] * len(ranks), ranks)]
    for rank, gain in zip(ranks, gains, strict=True):
        for other_rank, other_gain in zip(ranks, gains, strict=True):
            if rank == other_rank:
                assert abs(gain - other_gain) < 1e-9
            else:
                assert (gain > other_gain) == (rank < other_rank)
    assert max(map(abs, gains)) <= duel(skill, skill, [1, 2]).mu - skill.mu + 1e-9


@given(st.lists(st.tuples(skills, st.integers(1, 4)), min_size=2, max_size=8))
def test_a_race_is_the_mean_of_a_duel_against_each_of_the_others(field):
    for n, new in enumerate(rate(*zip(*field, strict=True))):
        (skill, rank), others = field[n], field[:n] + field[n + 1 :]
        duels = [duel(skill, other, [rank, other_rank]) for other, other_rank in others]
        assert new.mu == pytest.approx(fmean(one.mu for one in duels))
        assert new.sigma**2 == pytest.approx(fmean(one.sigma**2 for one in duels))


def test_a_draw_between_equals_moves_nobody():
    assert [new.mu for new in rate([NEWCOMER] * 2, [1, 1])] == [NEWCOMER.mu] * 2


def test_a_crowd_leaves_a_newcomers_rating_as_free_to_move_as_a_duel_does():
    ranks = Random(1).choices(range(1, 9), k=200)
    after_a_duel = duel(NEWCOMER, NEWCOMER, [1, 2]).sigma
    assert [new.sigma for new in rate([NEWCOMER] * 200, ranks)] == pytest.approx(
        [after_a_duel] * 200
    )


def test_a_field_past_the_limit_is_rated_in_heats_much_as_it_would_be_whole():
    random = Random(1)
    field = [Skill(random.gauss(25, 4), random.uniform(2, 8)) for _ in range(MOST_RACERS + 100)]
    ranks = [random.randint(1, 12) for _ in field]
    pairs = zip(rate_any_field(field, ranks), rate(field, ranks), strict=True)
    assert max(abs(points(heat.mu) - points(whole.mu)) for heat, whole in pairs) <= 15

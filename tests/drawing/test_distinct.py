import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lunarcade.drawing.distinct import distinct


@given(st.lists(st.integers(1000, 1020) | st.integers(0, 2**32 - 1)), st.sampled_from(["u4", "i8"]))
def test_each_value_is_found_at_its_place(values, dtype):
    found, which = distinct(np.array(values, dtype))
    assert (found, [found[place] for place in which]) == (sorted(set(values)), values)

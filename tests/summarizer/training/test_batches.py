from hypothesis import given
from hypothesis import strategies as st

from summarizer.training.batches import IGNORED, Batches, Collator
from summarizer.training.examples import Example


@given(st.lists(st.integers(1, 40), min_size=1, max_size=300), st.integers(1, 9), st.integers(1, 3))
def test_each_epoch_holds_each_example_once(lengths, size, epochs):
    examples = [Example([0] * length, [number]) for number, length in enumerate(lengths)]
    batches = Batches(examples, size, epochs, 0, None)
    steps = len(batches) // epochs
    for epoch in range(epochs):
        part = [batches[step] for step in range(epoch * steps, (epoch + 1) * steps)]
        assert sorted(example.target[0] for batch in part for example in batch) == list(range(len(lengths)))
        assert sum(len(batch) != size for batch in part) <= 1


def test_batches_need_little_padding_and_come_in_no_order_of_length():
    batches = Batches([Example([0] * length, [0]) for length in range(1, 801)], 8, 1, 0, None)
    widths = [max(len(example.source) for example in batches[step]) for step in range(len(batches))]
    assert sum(widths) * 8 < 1.02 * sum(range(801))
    assert widths not in (sorted(widths), sorted(widths, reverse=True))


def test_the_decoder_reads_all_of_a_target_of_which_only_part_is_graded():
    batch = Collator(pad_id=3, decoder_start_id=1)(
        [[Example([7, 3], [8, 9, 1], graded=[False, True, False]), Example([7], [8, 1])]]
    )
    assert {name: tensor.tolist() for name, tensor in batch.items()} == {
        "input_ids": [[7, 3], [7, 3]],
        "attention_mask": [[1, 1], [1, 0]],
        "decoder_input_ids": [[1, 8, 9], [1, 8, 3]],
        "labels": [[IGNORED, 9, IGNORED], [8, 1, IGNORED]],
    }

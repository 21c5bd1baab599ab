"""Keeps the pointers of Pillow's PNG filters in locals, which speeds up the saving of a chart.

C must assume that a stored byte may have changed them, and so loads them again for every byte. Here
each of those loads has a bounds check.
"""

ENCODER = "src/libImaging/ZipEncode.c"

PILLOW = (
    (
        ENCODER,
        r"bpp = \(state->bits \+ 7\) / 8;",
        r"\g<0> const struct ImagingCodecStateInstance row = *state;"
        " const ZIPSTATE filters = *context;",
        1,
    ),
    (ENCODER, r"state->(?=buffer\[i)", "row.", 11),
    (ENCODER, r"<= state->bytes", "<= row.bytes", 5),
    (ENCODER, r"context->(?=(previous|up|prior|average|paeth)\[i)", "filters.", 13),
)

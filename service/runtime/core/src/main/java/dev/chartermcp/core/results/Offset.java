package dev.chartermcp.core.results;

/**
 * What the {@code offset} argument names. Between whole items it is their count. A page that starts within a value is
 * counted from the last such place, in the bits that no reply has items enough to reach.
 */
record Offset(int items, int page) {
    private static final int ITEM_BITS = 24;

    static Offset of(long argument) {
        return new Offset(
                (int) (argument % (1 << ITEM_BITS)), (int) Math.min(argument >> ITEM_BITS, Integer.MAX_VALUE));
    }

    long argument() {
        return ((long) page << ITEM_BITS) + items;
    }
}

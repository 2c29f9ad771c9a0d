package dev.chartermcp.mcp.rpc;

import java.time.Instant;

/** The time as text, to the millisecond. Formatting it is slow, so the calls of one millisecond share that. */
record Timestamp(long millis, String text) {
    private static volatile Timestamp latest = new Timestamp(0, "");

    static String now() {
        long millis = System.currentTimeMillis();
        Timestamp known = latest;
        if (known.millis != millis) {
            known = new Timestamp(millis, Instant.ofEpochMilli(millis).toString());
            latest = known;
        }
        return known.text;
    }
}

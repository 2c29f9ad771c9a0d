package dev.chartermcp.core.backend.encoding;

/** The bound on a URL or a line of cookies, which a style that repeats a name could otherwise make far longer than the arguments. */
public final class TargetLength {
    private static final int MAX = 1024 * 1024;

    private TargetLength() {}

    public static void check(int length) {
        if (length > MAX) {
            throw Values.refusal("The parameters take more than 1 MB when they are written out.");
        }
    }
}

package dev.chartermcp.local;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Ids and secrets that nobody can guess. */
public final class Ids {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Ids() {}

    /** An id such as {@code col_4f1c9a0b7d2e6c35a819}: short enough for a model to copy, and it shows its kind. */
    public static String next(String prefix) {
        return prefix + "_" + randomHex(10);
    }

    public static String secret(String prefix) {
        return prefix + "_" + randomHex(24);
    }

    private static String randomHex(int bytes) {
        byte[] random = new byte[bytes];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}

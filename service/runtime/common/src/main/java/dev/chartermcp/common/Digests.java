package dev.chartermcp.common;

import org.apache.commons.codec.digest.DigestUtils;

/** Hashes, for what must be recognised again without being kept. Credentials are long and random, so a fast one will do. */
public final class Digests {
    private Digests() {}

    /** In hexadecimal. */
    public static String sha256(String text) {
        return DigestUtils.sha256Hex(text);
    }
}

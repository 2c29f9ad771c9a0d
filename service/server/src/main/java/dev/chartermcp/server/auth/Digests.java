package dev.chartermcp.server.auth;

import java.security.SecureRandom;
import java.util.Base64;
import org.apache.commons.codec.digest.DigestUtils;

/** What is kept in place of a credential. These are long and random, so a fast hash is enough. */
public final class Digests {
    private static final SecureRandom RANDOM = new SecureRandom();

    private Digests() {}

    public static String of(String credential) {
        return DigestUtils.sha256Hex(credential);
    }

    /** 256 random bits, safe in a URL or a header. */
    public static String randomToken() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}

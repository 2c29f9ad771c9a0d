package dev.chartermcp.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;

/** A setting that must not be printed. */
public record Secret(String value) {

    /** Takes the same time wherever the two differ. */
    public boolean matches(String candidate) {
        return MessageDigest.isEqual(candidate.getBytes(UTF_8), value.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}

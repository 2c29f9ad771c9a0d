package dev.chartermcp.server.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Environment;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A setting that must not be printed. */
public record Secret(String value) {
    static @Nullable Secret read(Environment environment, String name) {
        return environment.text(name).map(Secret::new).orElse(null);
    }

    /** Takes the same time wherever the two differ. */
    public boolean matches(String candidate) {
        return MessageDigest.isEqual(candidate.getBytes(UTF_8), value.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "[secret]";
    }
}

package dev.chartermcp.core.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Variables;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A setting that must not be printed. */
public record Secret(String value) {
    static @Nullable Secret read(Variables variables, String name) {
        return variables.text(name).map(Secret::new).orElse(null);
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

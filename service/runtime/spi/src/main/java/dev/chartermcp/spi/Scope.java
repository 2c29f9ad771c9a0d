package dev.chartermcp.spi;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Set;

/** The permission that a tool needs. */
public enum Scope {
    READ,
    WRITE;

    public static final Set<Scope> ALL = Set.of(values());

    @JsonValue
    public String wireName() {
        return name().toLowerCase(Locale.ROOT);
    }
}

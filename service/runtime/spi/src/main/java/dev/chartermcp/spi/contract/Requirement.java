package dev.chartermcp.spi.contract;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A claim that a caller must have, such as a group or a role.
 *
 * @param claim its name; dots lead into a nested one
 * @param anyOf its values, of which one is enough
 */
public record Requirement(String claim, List<String> anyOf) {

    /** In words, such as {@code "admin" or "ops" in roles, and "eu" in groups}. */
    public static String describe(List<Requirement> all) {
        return all.isEmpty()
                ? "no claim"
                : all.stream()
                        .map(one -> "\"" + String.join("\" or \"", one.anyOf) + "\" in " + one.claim)
                        .collect(Collectors.joining(", and "));
    }

    public boolean isMetBy(Map<String, Set<String>> claims) {
        return !Collections.disjoint(claims.getOrDefault(claim, Set.of()), anyOf);
    }
}

package dev.chartermcp.spi.contract;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A claim that a caller must have, such as a group or a role.
 *
 * @param claim its name; dots lead into a nested one
 * @param anyOf its values, of which one is enough
 */
public record Requirement(String claim, List<String> anyOf) {

    public boolean isMetBy(Map<String, Set<String>> claims) {
        return !Collections.disjoint(claims.getOrDefault(claim, Set.of()), anyOf);
    }
}

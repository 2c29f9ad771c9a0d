package dev.chartermcp.oauth.provider;

import dev.chartermcp.core.catalogue.ServedCatalogue;
import dev.chartermcp.spi.contract.Requirement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The claims and values that one catalogue's tools require. Nothing else that a provider says of a user is kept. */
record RequiredClaims(Map<String, Set<String>> valuesByClaim) {

    static RequiredClaims of(ServedCatalogue served) {
        return served.derived(
                RequiredClaims.class,
                catalogue -> new RequiredClaims(catalogue.contract().tools().stream()
                        .flatMap(tool -> tool.requires().stream())
                        .collect(Collectors.groupingBy(
                                Requirement::claim,
                                Collectors.flatMapping(one -> one.anyOf().stream(), Collectors.toSet())))));
    }

    /** Those of them that {@code claims} has. */
    Map<String, Set<String>> within(Map<String, ?> claims) {
        Map<String, Set<String>> held = new HashMap<>();
        valuesByClaim.forEach((name, values) -> Claims.values(claims, name)
                .filter(values::contains)
                .forEach(value ->
                        held.computeIfAbsent(name, absent -> new HashSet<>()).add(value)));
        return held;
    }
}

package dev.chartermcp.embedded.miadi.personas;

import dev.chartermcp.common.Nearest;
import dev.chartermcp.embedded.ApiException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The contents of {@code personas.json}.
 *
 * @param everywhere the capabilities that every session has
 * @param conflicts groups of capabilities, of which a session has only the one with the highest priority
 */
record Roster(
        List<Persona> personas,
        List<Mode> modes,
        List<Ability> capabilities,
        List<String> everywhere,
        List<ContextRule> contextRules,
        List<List<String>> conflicts) {

    record Persona(
            String id,
            String name,
            String agentId,
            String description,
            List<String> capabilities,
            String defaultMode,
            List<Trigger> triggers) {}

    record Mode(String id, String name, String description, List<String> defaultCapabilities, List<Trigger> triggers) {}

    record Ability(String id, String description, String category, List<String> permissions) {}

    /** A match that is less sure than {@code confidence} does not count. */
    record Trigger(String phrase, double confidence, boolean autoSwitch) {}

    /** A context variable of this name and value grants a capability. */
    record ContextRule(String name, String value, String grants) {}

    Persona persona(String id) {
        return find("persona", id, personas, Persona::id);
    }

    Mode mode(String id) {
        return find("mode", id, modes, Mode::id);
    }

    Ability capability(String id) {
        return find("capability", id, capabilities, Ability::id);
    }

    /** Fails on the first id that is used but not defined. */
    void checkReferences() {
        personas.forEach(persona -> mode(persona.defaultMode()));
        Stream.of(
                        personas.stream().flatMap(persona -> persona.capabilities().stream()),
                        modes.stream().flatMap(mode -> mode.defaultCapabilities().stream()),
                        everywhere.stream(),
                        contextRules.stream().map(ContextRule::grants),
                        conflicts.stream().flatMap(List::stream))
                .flatMap(ids -> ids)
                .forEach(this::capability);
    }

    private static <T> T find(String kind, String id, List<T> all, Function<T, String> idOf) {
        return all.stream()
                .filter(one -> idOf.apply(one).equals(id))
                .findFirst()
                .orElseThrow(() -> new ApiException(
                        404,
                        "NOT_FOUND",
                        "There is no %s \"%s\". %s"
                                .formatted(
                                        kind,
                                        id,
                                        Nearest.didYouMean(
                                                id, all.stream().map(idOf).toList()))
                                .strip()));
    }
}

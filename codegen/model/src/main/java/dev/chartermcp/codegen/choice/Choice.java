package dev.chartermcp.codegen.choice;

import dev.chartermcp.codegen.diagnostics.MisuseException;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The operations that match an included pattern, or all if there is none, without those that match an excluded one. */
public record Choice(List<String> include, List<String> exclude) {
    public static final Choice ALL = new Choice(List.of(), List.of());

    /** Its key in catalogue.yaml. */
    public static final String KEY = "operations";

    /** What the catalogue.yaml {@code manifest} remembers. */
    public static Choice in(Source manifest) {
        Source written = manifest.get(KEY);
        return new Choice(written.get("include").texts(), written.get("exclude").texts());
    }

    public boolean isAll() {
        return equals(ALL);
    }

    /** The value for {@link #KEY}. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        include.forEach(pattern -> json.withArrayProperty("include").add(pattern));
        exclude.forEach(pattern -> json.withArrayProperty("exclude").add(pattern));
        return json;
    }

    /**
     * Tells which of {@code candidates} are chosen.
     *
     * @throws UnmatchedPatternException if a pattern matches none of them
     * @throws MisuseException if the patterns leave none
     */
    public Predicate<Candidate> among(Collection<Candidate> candidates) {
        Map<String, String> unmatched = new LinkedHashMap<>();
        Stream.concat(include.stream(), exclude.stream()).forEach(written -> {
            OperationPattern pattern = new OperationPattern(written);
            if (written.isBlank() || candidates.stream().noneMatch(pattern::matches)) {
                unmatched.put(written, pattern.advice(candidates));
            }
        });
        if (!unmatched.isEmpty()) {
            throw new UnmatchedPatternException(unmatched);
        }
        Predicate<Candidate> chosen = anyOf(include)
                .or(candidate -> include.isEmpty())
                .and(anyOf(exclude).negate());
        if (!isAll() && candidates.stream().noneMatch(chosen)) {
            throw new MisuseException("The excluded patterns leave no operation.");
        }
        return chosen;
    }

    private static Predicate<Candidate> anyOf(List<String> written) {
        List<OperationPattern> patterns =
                written.stream().map(OperationPattern::new).toList();
        return candidate -> patterns.stream().anyMatch(pattern -> pattern.matches(candidate));
    }
}

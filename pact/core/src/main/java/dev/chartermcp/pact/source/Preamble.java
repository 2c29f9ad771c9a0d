package dev.chartermcp.pact.source;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A catalogue's {@code pact.yaml}.
 *
 * @param subjects the files beside it that come first, in order
 * @param headers sent with every hand-written request that is made for a caller
 * @param features what a backend may lack, each with what Charter does without it
 * @param toolFeatures bound tools, each with the feature that its examples need
 * @param values what states give, by name
 * @param everyStateGives values that no state need list
 */
public record Preamble(
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> subjects,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> headers,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> features,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> toolFeatures,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Value> values,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> everyStateGives,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, State> states) {
    static final Preamble NONE = new Preamble(List.of(), Map.of(), Map.of(), Map.of(), Map.of(), List.of(), Map.of());

    /** The consumer tests use {@code example}; a backend gives its own. */
    public record Value(
            @JsonProperty(required = true) @JsonSetter(nulls = Nulls.FAIL)
            String example,

            @JsonSetter(nulls = Nulls.AS_EMPTY) String description) {}

    public record State(
            @JsonSetter(nulls = Nulls.AS_EMPTY) String description,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> gives) {}

    /** The values that it lists for a state. */
    public List<String> givenBy(String state) {
        return Stream.concat(
                        everyStateGives.stream(),
                        Stream.ofNullable(states.get(state)).flatMap(one -> one.gives().stream()))
                .toList();
    }

    /** Of two entries with one name, that of {@code later} holds. */
    Preamble and(Preamble later) {
        return new Preamble(
                subjects,
                both(headers, later.headers),
                both(features, later.features),
                both(toolFeatures, later.toolFeatures),
                both(values, later.values),
                Stream.concat(everyStateGives.stream(), later.everyStateGives.stream())
                        .distinct()
                        .toList(),
                both(states, later.states));
    }

    private static <T> Map<String, T> both(Map<String, T> first, Map<String, T> second) {
        Map<String, T> all = new LinkedHashMap<>(first);
        second.forEach((name, value) -> {
            if (value != null) {
                all.put(name, value);
            }
        });
        return all;
    }
}

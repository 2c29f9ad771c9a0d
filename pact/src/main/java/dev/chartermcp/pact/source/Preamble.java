package dev.chartermcp.pact.source;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;

/**
 * A catalogue's {@code pact.yaml}.
 *
 * @param subjects the files beside it that hold the interactions
 * @param headers sent with every request made for a caller
 * @param features what a backend may lack, each with what Charter does without it
 * @param values what states give, by name
 * @param everyStateGives values that no state need list
 */
public record Preamble(
        List<String> subjects,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> headers,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> features,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, Value> values,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> everyStateGives,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, State> states) {

    /** The consumer tests use {@code example}; a backend gives its own. */
    public record Value(String example, String description) {}

    public record State(
            String description,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> gives) {}
}

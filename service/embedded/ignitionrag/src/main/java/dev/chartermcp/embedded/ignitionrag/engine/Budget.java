package dev.chartermcp.embedded.ignitionrag.engine;

import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** What one run may use. Loops multiply steps and merges multiply data, so a small graph can ask for a lot of both. */
final class Budget {
    private static final int MAX_STEPS = 10_000;
    private static final int MAX_CHARACTERS = 50_000_000;
    private static final int MAX_DEPTH = 100;
    private static final JsonMapper SHALLOW = JsonMapper.builder(JsonFactory.builder()
                    .streamWriteConstraints(StreamWriteConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .build())
                    .build())
            .disable(SerializationFeature.WRAP_EXCEPTIONS)
            .build();

    private int steps;
    private int characters;

    void step() {
        if (++steps > MAX_STEPS) {
            throw NodeFailure.because(
                    "RUN_TOO_LARGE", "The run has taken %d steps, which is the limit.".formatted(MAX_STEPS));
        }
    }

    void spend(JsonNode value) {
        BoundedText json = new BoundedText();
        try {
            SHALLOW.writeValue(json, value);
        } catch (StreamConstraintsException tooDeep) {
            throw NodeFailure.because(
                    "VALUE_TOO_LARGE", "The node's result is nested more than %d deep.".formatted(MAX_DEPTH));
        }
        characters += json.length();
        if (characters > MAX_CHARACTERS) {
            throw NodeFailure.because(
                    "RUN_TOO_LARGE",
                    "The run's nodes have given more than %d characters in all.".formatted(MAX_CHARACTERS));
        }
    }
}

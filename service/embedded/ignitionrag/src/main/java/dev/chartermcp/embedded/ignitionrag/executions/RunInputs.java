package dev.chartermcp.embedded.ignitionrag.executions;

import dev.chartermcp.api.ignitionrag.model.Execution;
import dev.chartermcp.common.Json;
import dev.chartermcp.common.JsonText;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps each run's input once: as the first entry of its log, since the run's own row is rewritten as it goes, and out
 * of an output that repeats it.
 */
record RunInputs(JdbcClient jdbc) {
    /** Holds for every row of {@code execution_events} but those written here. */
    static final String IS_EVENT = "substr(document, 1, 9) <> '{\"input\":'";

    /** In a stored run: for each field of the output that holds null in place of a repeat, a pointer into the input. */
    private static final String ECHOES = "echoes";
    /** A shorter value is not worth a pointer. */
    private static final int SHORTEST_ECHO = 1_000;

    void put(String executionId, JsonNode input) {
        jdbc.sql("INSERT INTO execution_events (execution_id, document) VALUES (?, ?)")
                .params(executionId, JsonText.of(Json.object().set("input", input)))
                .update();
    }

    /** What to store for {@code execution}. */
    ObjectNode document(Execution execution) {
        ObjectNode document = Json.MAPPER.valueToTree(execution);
        if (execution.getOutput() instanceof ObjectNode output) {
            Map<String, JsonPointer> places = places(execution.getId());
            output.forEachEntry((field, value) -> {
                String json = value.toString();
                JsonPointer place = json.length() < SHORTEST_ECHO ? null : places.get(json);
                if (place != null) {
                    document.withObjectProperty("output").putNull(field);
                    document.withObjectProperty(ECHOES).put(field, place.toString());
                }
            });
        }
        return document;
    }

    /** A stored run with its input and its whole output. One from 1.0.0 has both in its own row. */
    Execution whole(Execution stored) {
        ObjectNode run = Json.MAPPER.valueToTree(stored);
        find(stored.getId())
                .ifPresent(input -> run.set("input", input)
                        .path(ECHOES)
                        .forEachEntry((field, place) ->
                                run.withObjectProperty("output").set(field, input.at(place.asString()))));
        return Json.MAPPER.treeToValue(run.without(ECHOES), Execution.class);
    }

    /** The input and each of its fields, by their text: equal nodes may differ in the order of their fields. */
    private Map<String, JsonPointer> places(String executionId) {
        Map<String, JsonPointer> places = new HashMap<>();
        find(executionId).ifPresent(input -> {
            places.put(input.toString(), JsonPointer.empty());
            input.forEachEntry((name, value) ->
                    places.put(value.toString(), JsonPointer.empty().appendProperty(name)));
        });
        return places;
    }

    private Optional<JsonNode> find(String executionId) {
        return jdbc.sql("SELECT document FROM execution_events WHERE execution_id = ? ORDER BY id LIMIT 1")
                .param(executionId)
                .query(String.class)
                .optional()
                .map(first -> Json.MAPPER.readTree(first).get("input"));
    }
}

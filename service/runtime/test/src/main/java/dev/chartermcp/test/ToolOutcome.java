package dev.chartermcp.test;

import dev.chartermcp.common.Json;
import java.util.Optional;
import org.json.JSONException;
import org.skyscreamer.jsonassert.JSONCompare;
import org.skyscreamer.jsonassert.JSONCompareMode;
import org.skyscreamer.jsonassert.JSONCompareResult;
import tools.jackson.databind.JsonNode;

/** What one call gave. Asking for the result of a failed call fails the test, as does the reverse, and says what it gave. */
public final class ToolOutcome {
    private final String tool;
    private final JsonNode response;

    ToolOutcome(String tool, JsonNode response) {
        this.tool = tool;
        this.response = response;
    }

    /** The structured result, or the array of content blocks if the tool has no output schema. */
    public JsonNode result() {
        failure().ifPresent(failure -> {
            throw new AssertionError("Expected a result from %s, but it failed with %s".formatted(tool, failure));
        });
        JsonNode result = response.path("result");
        return result.optional("structuredContent").orElse(result.path("content"));
    }

    /** The result as a generated type. */
    public <T> T result(Class<T> type) {
        return Json.MAPPER.treeToValue(result(), type);
    }

    /**
     * Fails the test unless the result has all that {@code expected} has. Its objects may have more fields, and its
     * arrays another order.
     *
     * @param expected JSON text, or an object to write as JSON
     */
    public ToolOutcome matches(Object expected) {
        String actual = result().toString();
        JSONCompareResult comparison;
        try {
            comparison = JSONCompare.compareJSON(JsonValues.text(expected), actual, JSONCompareMode.LENIENT);
        } catch (JSONException e) {
            throw new IllegalArgumentException("What is expected of %s is not JSON.".formatted(tool), e);
        }
        if (comparison.failed()) {
            throw new AssertionError("The result of %s is %s%n%s".formatted(tool, actual, comparison.getMessage()));
        }
        return this;
    }

    /** Why the call failed. */
    public ToolFailure error() {
        return failure()
                .orElseThrow(() -> new AssertionError(
                        "Expected an error from %s, but its result is %s".formatted(tool, result())));
    }

    private Optional<ToolFailure> failure() {
        JsonNode refusal = response.path("error");
        if (refusal.isObject()) {
            String code =
                    refusal.at("/data/code").stringValue(refusal.path("code").asString());
            return Optional.of(new ToolFailure(code, refusal.path("message").asString(), "", refusal.path("data")));
        }
        if (!response.at("/result/isError").booleanValue(false)) {
            return Optional.empty();
        }
        JsonNode error =
                Json.MAPPER.readTree(response.at("/result/content/0/text").asString());
        return Optional.of(new ToolFailure(
                error.path("code").asString(),
                error.path("error").asString(),
                error.path("hint").asString(),
                error.path("details")));
    }
}

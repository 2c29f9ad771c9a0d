package dev.chartermcp.pact.record;

import dev.chartermcp.common.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** The server's HTTP response to a call. */
record Answer(int status, String text) {
    /** The structured result, or else the content blocks. A missing node if the call failed. */
    JsonNode result() {
        JsonNode result = parse(text).path("result");
        return errorCode() != null
                ? MissingNode.getInstance()
                : result.optional("structuredContent").orElse(result.path("content"));
    }

    /** Absent if the call succeeded. */
    @Nullable
    String errorCode() {
        JsonNode error = error();
        return error.isMissingNode()
                ? null
                : error.at("/data/code").asString(error.path("code").asString(""));
    }

    String errorMessage() {
        JsonNode error = error();
        return error.path("message").asString(error.path("error").asString(text));
    }

    private JsonNode error() {
        JsonNode response = parse(text);
        if (!response.has("jsonrpc")) {
            return status < 400 ? MissingNode.getInstance() : response.isObject() ? response : Json.object();
        }
        return response.at("/result/isError").booleanValue(false)
                ? parse(response.at("/result/content/0/text").asString())
                : response.path("error");
    }

    private static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }
}

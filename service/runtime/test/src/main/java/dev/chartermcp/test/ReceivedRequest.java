package dev.chartermcp.test;

import dev.chartermcp.common.Json;
import org.springframework.http.HttpHeaders;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.JsonNode;

/**
 * A request that reached the {@link ScriptedBackend}.
 *
 * @param method in upper case
 * @param path as it was sent, still encoded, and without the query
 * @param query the parameters, decoded
 * @param text the body, which is empty if there was none
 */
public record ReceivedRequest(
        String catalogue,
        String operationId,
        String method,
        String path,
        MultiValueMap<String, String> query,
        HttpHeaders headers,
        String text) {
    /** The body as JSON, or a missing node if there was none. */
    public JsonNode body() {
        return Json.MAPPER.readTree(text);
    }

    /** The body as a generated type. */
    public <T> T body(Class<T> type) {
        return Json.MAPPER.readValue(text, type);
    }
}

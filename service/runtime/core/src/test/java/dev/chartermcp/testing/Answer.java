package dev.chartermcp.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import io.netty.handler.codec.http.HttpHeaders;
import tools.jackson.databind.JsonNode;

/** An HTTP response, with the checks that tests of an MCP server keep making. */
public record Answer(int status, HttpHeaders headers, String text) {
    public JsonNode json() {
        return Json.MAPPER.readTree(text);
    }

    public String header(String name) {
        return headers.get(name);
    }

    /** The structured content of a tool call that must have succeeded. */
    public JsonNode result() {
        assertThat(status).as(text).isEqualTo(200);
        assertThat(json().at("/result/structuredContent").isObject()).as(text).isTrue();
        return json().at("/result/structuredContent");
    }

    /** The {@code {code, error, hint, details, requestId}} of a tool call that must have failed. */
    public JsonNode toolError() {
        assertThat(status).as(text).isEqualTo(200);
        assertThat(json().at("/result/isError").asBoolean(false)).as(text).isTrue();
        assertThat(json().path("result").has("structuredContent")).as(text).isFalse();
        return Json.MAPPER.readTree(json().at("/result/content/0/text").asString());
    }

    public String errorCode() {
        return toolError().path("code").asString();
    }
}

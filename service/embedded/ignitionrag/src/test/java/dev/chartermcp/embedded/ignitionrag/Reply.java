package dev.chartermcp.embedded.ignitionrag;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import java.net.http.HttpHeaders;
import tools.jackson.databind.JsonNode;

/** What the backend answered. */
public record Reply(int status, String text, HttpHeaders headers) {
    public JsonNode body() {
        return Json.MAPPER.readTree(text);
    }

    /** The body of a reply that must be a success. */
    public JsonNode ok() {
        assertThat(status).as(text).isBetween(200, 299);
        return body();
    }

    /** The message of a reply that must be this refusal. */
    public String refused(int expectedStatus, String expectedCode) {
        assertThat(status).as(text).isEqualTo(expectedStatus);
        assertThat(body().path("code").asString()).as(text).isEqualTo(expectedCode);
        return body().path("error").asString();
    }
}

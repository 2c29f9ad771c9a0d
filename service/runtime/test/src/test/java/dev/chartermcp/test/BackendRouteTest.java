package dev.chartermcp.test;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendRouteTest {
    @ParameterizedTest
    @CsvSource({
        "/files/{id}.json, /files/a%2Fb.json, true",
        "/files/{id}.json, /files/a/b.json, false",
        "/files/{id}.json, /files/a-json, false",
        "/files/{id}, /files/, false",
        "/v1/{name}:cancel, /v1/x:cancel, true",
        "/, /, true"
    })
    void matchesBySegment(String template, String path, boolean matches) {
        assertThat(new BackendRoute("desk", "read", "GET", template).matches("GET", path))
                .isEqualTo(matches);
    }
}

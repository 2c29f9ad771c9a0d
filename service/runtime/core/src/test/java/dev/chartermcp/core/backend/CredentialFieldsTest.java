package dev.chartermcp.core.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class CredentialFieldsTest {
    private final CredentialFields fields = new CredentialFields(List.of(
            operation("GET", "/users/{id}", new Operation.CredentialField(Place.QUERY, "token")),
            operation("GET", "/users/me"),
            operation("GET", "/users/{id}.{format}", new Operation.CredentialField(Place.QUERY, "key")),
            operation(
                    "POST",
                    "/users/{id}/notes",
                    new Operation.CredentialField(Place.HEADER, "X-Key"),
                    new Operation.CredentialField(Place.BODY_FIELD, "token"))));

    @ParameterizedTest
    @CsvSource({
        "GET, /users/7, /users/7?token=a%2Bb%26c",
        "GET, /users/7?q=a/b, /users/7?q=a/b&token=a%2Bb%26c",
        "GET, /users/7.json, /users/7.json?key=a%2Bb%26c",
        "GET, /users/me, /users/me",
        "GET, /users/7/notes, /users/7/notes",
        "DELETE, /users/7, /users/7"
    })
    void goesOnlyToTheOperationThatTakesIt(String method, String target, String sent) {
        assertThat(fields.fill(new BackendRequest(method, target, Map.of(), null), () -> "a+b&c")
                        .target())
                .isEqualTo(sent);
    }

    @Test
    void replacesWhatACallerPutThereAndLeavesTheArgumentsAlone() {
        ObjectNode arguments = Json.object().put("token", "mine").put("text", "hi");
        BackendRequest sent = fields.fill(
                new BackendRequest("POST", "/users/7/notes", Map.of("x-key", "mine"), arguments), () -> "s");
        assertThat(sent.headers().values()).containsExactly("s");
        assertThat(sent.body()).hasToString("{\"token\":\"s\",\"text\":\"hi\"}");
        assertThat(arguments.path("token").asString()).isEqualTo("mine");
    }

    @Test
    void joinsAGeneratedClientsBodyOrMakesOne() {
        record Note(String text) {}
        assertThat(fields.fill(new BackendRequest("POST", "/users/7/notes", Map.of(), new Note("hi")), () -> "s")
                        .body())
                .hasToString("{\"text\":\"hi\",\"token\":\"s\"}");
        assertThat(fields.fill(new BackendRequest("POST", "/users/7/notes", Map.of(), null), () -> "s")
                        .body())
                .hasToString("{\"token\":\"s\"}");
    }

    private static Operation operation(String method, String path, Operation.CredentialField... fields) {
        return new Operation(path, method, path, List.of(), null, List.of(), List.of(fields), List.of());
    }
}

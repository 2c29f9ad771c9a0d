package dev.chartermcp.server.backend;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Catalogue;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the values of secret fields in a request, so that a backend which echoes it in an error gives none away. */
final class SentSecrets {
    private final Set<String> fieldNames = new HashSet<>();

    SentSecrets(Catalogue catalogue) {
        catalogue
                .tools()
                .forEach(tool -> Stream.of(tool.inputSchema(), tool.outputSchema())
                        .filter(Objects::nonNull)
                        .forEach(this::collect));
    }

    Stream<String> in(BackendRequest request) {
        if (request.body() == null) {
            return Stream.empty();
        }
        JsonNode body = Json.MAPPER.valueToTree(request.body());
        return fieldNames.stream()
                .flatMap(name -> body.findValues(name).stream())
                .map(value -> value.stringValue(""))
                .filter(value -> !value.isBlank());
    }

    private void collect(JsonNode schema) {
        schema.forEachEntry((name, child) -> {
            if (child.path(Marks.SECRET).booleanValue(false)) {
                fieldNames.add(name);
            }
            collect(child);
        });
    }
}

package dev.chartermcp.core.probe;

import dev.chartermcp.spi.contract.Operation;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Ids seen in lists, with which to try the routes that need one. */
final class KnownIds {

    private final Map<String, String> ids = new HashMap<>();

    /** From a list at {@code …/agents}, the first item's {@code id} serves {@code …/agents/{x}}; its other fields serve by name. */
    void learn(Operation operation, JsonNode reply) {
        String listed = lastSegment(operation.path());
        Stream.concat(Stream.of(reply), reply.valueStream())
                .filter(JsonNode::isArray)
                .findFirst()
                .ifPresent(list -> list.path(0).forEachEntry((field, value) -> {
                    if ((value.isString() || value.isNumber())
                            && !value.asString().isEmpty()) {
                        ids.putIfAbsent(field.equals("id") ? "/" + listed : field, value.asString());
                    }
                }));
    }

    Optional<String> idFor(Operation operation, String parameter) {
        String before = operation.path().substring(0, operation.path().indexOf("{" + parameter + "}") - 1);
        return Optional.ofNullable(ids.getOrDefault("/" + lastSegment(before), ids.get(parameter)));
    }

    private static String lastSegment(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}

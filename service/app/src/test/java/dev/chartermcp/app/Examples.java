package dev.chartermcp.app;

import dev.chartermcp.common.Json;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The example arguments in IgnitionRAG's contracts. */
final class Examples {
    private Examples() {}

    /** For a tool as {@code tools/list} shows it. */
    static List<JsonNode> of(JsonNode listed) {
        Path file = Path.of(
                System.getProperty("charter.contracts"),
                "ignitionrag",
                "tools",
                listed.path("name").asString() + ".json");
        return Json.MAPPER
                .readTree(file)
                .required("examples")
                .valueStream()
                .filter(example -> !example.has("error"))
                .map(example -> example.required("arguments"))
                .toList();
    }
}

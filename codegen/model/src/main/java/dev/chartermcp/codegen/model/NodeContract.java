package dev.chartermcp.codegen.model;

import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import tools.jackson.databind.node.ObjectNode;

/** One file in nodes/. {@code config} is as written, before it is closed. */
public record NodeContract(Source source, Schema config) {
    public String type() {
        return source.get("type").text();
    }

    public String description() {
        return source.get("description").text();
    }

    public Schema enforcedConfig() {
        return Direction.strict(config);
    }

    /** The file with its references inlined and its config closed. */
    public ObjectNode toJson() {
        ObjectNode json = source.value().asObject().deepCopy().without("$schema");
        return json.set("configSchema", enforcedConfig().toJson());
    }
}

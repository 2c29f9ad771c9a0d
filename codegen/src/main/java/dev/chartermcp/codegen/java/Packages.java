package dev.chartermcp.codegen.java;

import com.palantir.javapoet.ClassName;
import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Where generated classes live, and where handlers are expected. */
public final class Packages {
    static final String NODE_TYPES = "dev.chartermcp.nodes.types";

    private Packages() {}

    static String tools(CatalogueContract catalogue) {
        return api(catalogue) + ".tools";
    }

    static String model(CatalogueContract catalogue) {
        return api(catalogue) + ".model";
    }

    static String api(CatalogueContract catalogue) {
        return "dev.chartermcp.api." + Names.segment(catalogue.name());
    }

    static String server(CatalogueContract catalogue) {
        return "dev.chartermcp.server." + Names.segment(catalogue.name());
    }

    public static ClassName handler(CatalogueContract catalogue, ToolContract tool) {
        return ClassName.get(server(catalogue) + "." + Names.segment(tool.toolset()), Names.type(tool.name()));
    }

    public static ClassName toolInterface(CatalogueContract catalogue, ToolContract tool) {
        return ClassName.get(tools(catalogue), Names.type(tool.name()) + "Tool");
    }

    public static ClassName input(CatalogueContract catalogue, ToolContract tool) {
        return ClassName.get(tools(catalogue), tool.input().name());
    }

    /** A tool without an output schema answers with an array of content blocks. */
    public static ClassName output(CatalogueContract catalogue, ToolContract tool) {
        Schema output = tool.output();
        return output == null ? ClassName.get(JsonNode.class) : ClassName.get(tools(catalogue), output.name());
    }

    /** The client and the server interface of a tag. A DTO of either name could not be imported into them. */
    public static List<String> interfaces(String tag) {
        return List.of(Names.type(tag) + HttpEmitter.CLIENT_SUFFIX, Names.type(tag) + HttpEmitter.SERVER_SUFFIX);
    }
}

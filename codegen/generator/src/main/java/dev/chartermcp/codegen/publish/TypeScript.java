package dev.chartermcp.codegen.publish;

import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Marks;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** A catalogue's arguments, results and node configs as TypeScript declarations. */
final class TypeScript {
    private TypeScript() {}

    static String declarations(CatalogueContract catalogue) {
        StringBuilder text = new StringBuilder();
        text.append("/** Each tool's arguments and result, by name. */\nexport interface Tools {\n");
        for (ToolContract tool : catalogue.tools()) {
            text.append(comment(tool.description(), "  "))
                    .append("  %s: {\n".formatted(quoted(tool.name())))
                    .append("    input: %s;\n".formatted(type(tool.enforcedInput(), "    ")))
                    .append("    output: %s;\n  };\n"
                            .formatted(tool.enforcedOutput()
                                    .map(output -> type(withoutSecrets(output), "    "))
                                    .orElse("unknown")));
        }
        text.append("}\n\n/** Each workflow node's config, by type. */\nexport interface NodeConfigs {\n");
        for (NodeContract node : catalogue.nodes()) {
            text.append(comment(node.description(), "  "))
                    .append("  %s: %s;\n".formatted(quoted(node.type()), type(node.enforcedConfig(), "  ")));
        }
        return text + """
                }

                export type ToolName = keyof Tools;
                export type Input<Name extends ToolName> = Tools[Name]["input"];
                export type Output<Name extends ToolName> = Tools[Name]["output"];
                export type JsonSchema = { readonly $id: string; readonly [keyword: string]: unknown };

                /** The JSON Schemas that the server enforces. */
                export declare const tools: { readonly [Name in ToolName]: { input: JsonSchema; output?: JsonSchema } };
                """;
    }

    private static Schema withoutSecrets(Schema schema) {
        return schema.without(property -> property.marked(Marks.SECRET))
                .mapParts((applicator, part) -> withoutSecrets(part));
    }

    private static String type(Schema schema, String indent) {
        Stream<String> choices;
        if (schema.keywords().has("const") || schema.keywords().has("enum")) {
            choices = schema.get("const")
                    .asOptional()
                    .map(Stream::of)
                    .orElseGet(schema.get("enum")::valueStream)
                    .map(JsonNode::toString);
        } else {
            choices = schema.names("type").stream().map(name -> switch (name) {
                case "integer" -> "number";
                case "array" -> "Array<" + type(schema.oneOrAny(Applicator.ITEMS), indent) + ">";
                case "object" -> object(schema, indent);
                default -> name;
            });
        }
        return StringUtils.defaultIfEmpty(choices.collect(joining(" | ")), "unknown");
    }

    private static String object(Schema schema, String indent) {
        if (schema.properties().isEmpty()) {
            return "Record<string, "
                    + (schema.isClosed() ? "never" : type(schema.oneOrAny(Applicator.ADDITIONAL_PROPERTIES), indent))
                    + ">";
        }
        String inner = indent + "  ";
        StringBuilder text = new StringBuilder("{\n");
        schema.properties().forEach((name, property) -> {
            boolean always = schema.requires(name) && !property.keywords().has(Marks.MODES);
            text.append(comment(property.description(), inner))
                    .append("%s%s%s: %s;\n".formatted(inner, quoted(name), always ? "" : "?", type(property, inner)));
        });
        if (schema.marked("additionalProperties") || schema.has(Applicator.ADDITIONAL_PROPERTIES)) {
            text.append(inner).append("[other: string]: unknown;\n");
        }
        return text + indent + "}";
    }

    private static String comment(String prose, String indent) {
        return prose.isBlank()
                ? ""
                : indent + "/** " + StringUtils.normalizeSpace(prose).replace("*/", "*\\/") + " */\n";
    }

    private static String quoted(String name) {
        return name.matches("[A-Za-z_]\\w*") ? name : Json.MAPPER.writeValueAsString(name);
    }
}

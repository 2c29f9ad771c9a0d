package dev.chartermcp.codegen.diff.change;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Requirement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;

/** A name that a client may call: a tool's own, or an alias with its retired argument names. */
public record CallableName(
        String name, ToolContract tool, Map<String, String> retiredArguments, List<Requirement> requires) {
    public static Map<String, CallableName> in(CatalogueContract catalogue) {
        List<CallableName> names = new ArrayList<>();
        for (ToolContract tool : catalogue.tools()) {
            List<Requirement> requires = catalogue.requirementsOf(tool);
            names.add(new CallableName(tool.name(), tool, Map.of(), requires));
            tool.aliases()
                    .forEach(alias -> names.add(new CallableName(alias.name(), tool, alias.arguments(), requires)));
        }
        return Pair.byName(names, CallableName::name);
    }

    public boolean isAlias() {
        return !name.equals(tool.name());
    }

    /** What a caller of this name writes for the tool's {@code argument}. */
    public String writtenAs(String argument) {
        return retiredArguments.entrySet().stream()
                .filter(retired -> retired.getValue().equals(argument))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(argument);
    }

    /** The input schema as a caller of this name writes its arguments. */
    public Schema input() {
        Schema input = tool.enforcedInput();
        if (retiredArguments.isEmpty()) {
            return input;
        }
        Map<String, Schema> properties = new LinkedHashMap<>();
        input.properties().forEach((current, schema) -> properties.put(writtenAs(current), schema));
        return input.with(Applicator.PROPERTIES, properties).edit(keywords -> {
            ArrayNode required = keywords.putArray("required");
            input.names("required").forEach(current -> required.add(writtenAs(current)));
        });
    }
}

package dev.chartermcp.codegen.schema;

import dev.chartermcp.common.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A property whose value is known. An object's schema can then be put as what it asks of the other properties. */
public record Given(String name, JsonNode value) {
    private static final String IMPOSSIBLE = "x-impossible";

    /** {@code object} without the property, and with each of its conditions as it stands for that value. */
    public Schema takenFrom(Schema object) {
        Schema rest = object.edit(this::takeFromKeywords)
                .mapParts((applicator, part) -> applicator.goesWithin() ? part : inCondition(part));
        if (rest.properties().containsKey(name)) {
            rest = rest.with(Applicator.PROPERTIES, withoutName(rest.properties()));
        }
        Schema dependent = rest.all(Applicator.DEPENDENT_SCHEMAS).get(name);
        if (dependent != null) {
            rest = rest.with(Applicator.DEPENDENT_SCHEMAS, withoutName(rest.all(Applicator.DEPENDENT_SCHEMAS)))
                    .withMembers(
                            Applicator.ALL_OF,
                            Stream.concat(rest.all(Applicator.ALL_OF).values().stream(), Stream.of(dependent))
                                    .toList());
        }
        for (Applicator alternatives : Applicator.ALTERNATIVES) {
            List<Schema> possible = new ArrayList<>(rest.all(alternatives).values());
            if (possible.removeIf(alternative -> alternative.marked(IMPOSSIBLE)) && !possible.isEmpty()) {
                rest = rest.withMembers(alternatives, possible);
            }
        }
        return rest;
    }

    private Schema inCondition(Schema condition) {
        Schema own = condition.properties().get(name);
        if (own == null || Values.problems(own, value).isEmpty()) {
            return takenFrom(condition);
        }
        Schema any = new Schema(condition.name(), condition.at(), Json.object(), Map.of());
        return any.edit(keywords -> keywords.put(IMPOSSIBLE, true)).with(Applicator.NOT, Map.of(Schema.ONLY, any));
    }

    private void takeFromKeywords(ObjectNode keywords) {
        if (keywords.get("dependentRequired") instanceof ObjectNode dependents) {
            JsonNode needed = dependents.remove(name);
            if (needed != null) {
                ArrayNode required = keywords.withArrayProperty("required");
                needed.valueStream()
                        .filter(other -> required.valueStream().noneMatch(other::equals))
                        .forEach(required::add);
            }
            dependents.forEach(this::removeName);
        }
        if (keywords.has("required") && removeName(keywords.get("required")).isEmpty()) {
            keywords.remove("required");
        }
        for (String count : List.of("minProperties", "maxProperties")) {
            if (keywords.path(count).asInt(0) > 0) {
                keywords.put(count, keywords.get(count).asInt() - 1);
            }
        }
    }

    private JsonNode removeName(JsonNode names) {
        return names instanceof ArrayNode list ? list.removeIf(each -> name.equals(each.stringValue(null))) : names;
    }

    private Map<String, Schema> withoutName(Map<String, Schema> group) {
        Map<String, Schema> others = new LinkedHashMap<>(group);
        others.remove(name);
        return others;
    }
}

package dev.chartermcp.codegen.naming;

import dev.chartermcp.codegen.model.CatalogueContract;
import dev.chartermcp.codegen.model.NodeContract;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The DTO classes of one package: its roots, and every object within them. */
public final class DtoSet {
    /** The keys of a described property that hold its Java name, and whether it is always there and may be null. */
    public static final String MEMBER = "javaName";

    public static final String REQUIRED = "x-required";
    public static final String NULLABLE = "x-nullable";

    private final SortedMap<String, Schema> classes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Clash> clashes = new ArrayList<>();

    /** Two different objects that want one class name. */
    public record Clash(String className, Schema first, Schema second) {}

    private DtoSet(Stream<Schema> roots) {
        roots.forEach(this::add);
    }

    public static DtoSet ofTools(CatalogueContract catalogue) {
        return new DtoSet(
                catalogue.unboundTools().stream().flatMap(ToolContract::schemas).map(DtoSet::asClass));
    }

    public static DtoSet ofBackend(CatalogueContract catalogue) {
        Stream<Schema> exchanged = catalogue.operations().stream().flatMap(OperationContract::schemas);
        return new DtoSet(Stream.concat(catalogue.shapes().stream(), exchanged));
    }

    public static DtoSet ofNodes(List<NodeContract> nodes) {
        return new DtoSet(
                nodes.stream().map(NodeContract::config).map(DtoSet::asClass).map(DtoSet::withDefaultsFilled));
    }

    public List<Clash> clashes() {
        return List.copyOf(clashes);
    }

    public Collection<Schema> classes() {
        return List.copyOf(classes.values());
    }

    /** The class as jsonschema2pojo is given it: with types and nothing that would make it invent names or values. */
    public static ObjectNode describe(Schema schema, String packageName) {
        ObjectNode described = Json.object().put("type", "object").put("javaType", qualified(schema, packageName));
        ObjectNode properties = described.putObject("properties");
        Map<String, String> members = Names.members(schema.properties().keySet());
        schema.properties()
                .forEach((name, property) -> properties.set(
                        name,
                        typeOf(property, packageName)
                                .put(MEMBER, members.get(name))
                                .put(
                                        REQUIRED,
                                        schema.requires(name)
                                                && !property.keywords().has(Marks.MODES))
                                .put(NULLABLE, property.nullable() && JavaKind.of(property) != JavaKind.JSON_NODE)));
        return described;
    }

    private static ObjectNode typeOf(Schema schema, String packageName) {
        ObjectNode type = Json.object();
        return switch (JavaKind.of(schema)) {
            case STRING, INTEGER, DOUBLE, BOOLEAN ->
                type.put("type", schema.types().get(0));
            case LIST -> type.put("type", "array").set("items", typeOf(JavaKind.elementOf(schema), packageName));
            case LONG, MAP, CLASS, FILE, OBJECT_NODE, JSON_NODE ->
                type.put("existingJavaType", qualified(schema, packageName));
        };
    }

    private static String qualified(Schema schema, String packageName) {
        return switch (JavaKind.of(schema)) {
            case STRING -> String.class.getName();
            case INTEGER -> Integer.class.getName();
            case LONG -> Long.class.getName();
            case DOUBLE -> Double.class.getName();
            case BOOLEAN -> Boolean.class.getName();
            case LIST -> "java.util.List<" + qualified(JavaKind.elementOf(schema), packageName) + ">";
            case MAP -> "java.util.Map<java.lang.String," + qualified(JavaKind.elementOf(schema), packageName) + ">";
            case CLASS -> packageName + "." + JavaKind.className(schema);
            case FILE -> CharterFile.class.getName();
            case OBJECT_NODE -> ObjectNode.class.getName();
            case JSON_NODE -> JsonNode.class.getName();
        };
    }

    private void add(Schema schema) {
        switch (JavaKind.of(schema)) {
            case LIST, MAP -> add(JavaKind.elementOf(schema));
            case CLASS -> {
                Schema first = classes.putIfAbsent(JavaKind.className(schema), schema);
                if (first != null && isShared(first, schema)) {
                    return;
                }
                if (first != null && !describe(first, "").equals(describe(schema, ""))) {
                    clashes.add(new Clash(JavaKind.className(schema), first, schema));
                }
                schema.properties().values().forEach(this::add);
            }
            default -> {}
        }
    }

    /** A shape that is used in many places is one object, and is looked at once. */
    @SuppressWarnings("ReferenceEquality") // Comparing by value would walk the schemas.
    private static boolean isShared(Schema first, Schema second) {
        return first.properties() == second.properties()
                && first.get("required").equals(second.get("required"));
    }

    /** A node runs with its defaults filled in, so a field that has one is never null. */
    private static Schema withDefaultsFilled(Schema config) {
        return config.edit(keywords -> config.properties().forEach((name, property) -> {
            if (property.keywords().has("default") && !config.requires(name)) {
                keywords.withArrayProperty("required").add(name);
            }
        }));
    }

    /** A root is a class even if it lists no properties, so that adding the first one changes no signature. */
    private static Schema asClass(Schema root) {
        return root.with(Applicator.PROPERTIES, root.properties());
    }
}

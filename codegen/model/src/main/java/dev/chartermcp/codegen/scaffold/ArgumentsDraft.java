package dev.chartermcp.codegen.scaffold;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.lint.Portability;
import dev.chartermcp.codegen.lint.ToolDocumentation;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The input schema of a tool for one operation, and the part of the binding that goes with it. */
final class ArgumentsDraft {
    private final Map<String, Schema> properties = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();
    private final ObjectNode backend;
    private final SharedShapes shapes;
    private final boolean overwriteIdentity;
    private @Nullable ObjectNode sharedBody;
    private Set<String> sharedFields = Set.of();

    ArgumentsDraft(OperationContract operation, ObjectNode backend, SharedShapes shapes, boolean overwriteIdentity) {
        this.overwriteIdentity = overwriteIdentity;
        this.backend = backend;
        this.shapes = shapes;
        operation.parameters().stream()
                .filter(parameter -> !parameter.isAuthorization())
                .forEach(parameter -> add(parameter.name(), parameter.schema(), parameter.required()));
        OperationContract.Body body = operation.body();
        if (body == null || holdsOnlyCredential(body.schema(), operation)) {
            return;
        }
        Schema schema = Secrets.forArguments(body.schema());
        boolean spreads = schema.is("object")
                && !schema.properties().isEmpty()
                && schema.parts().size() == 1
                && operation.parameters().stream()
                        .noneMatch(parameter -> schema.properties().containsKey(parameter.name()));
        if (!spreads) {
            String name = free("body");
            backend.put("body", name);
            put(
                    name,
                    schema.description().isBlank()
                            ? schema.edit(keywords -> keywords.put("description", "The request body."))
                            : schema,
                    body.required());
            return;
        }
        schema.properties().forEach((name, field) -> add(name, field, schema.requires(name)));
        if (!schema.nullable()
                && !schema.keywords().has("additionalProperties")
                && properties.entrySet().containsAll(schema.properties().entrySet())) {
            sharedBody = shapes.reference(schema).orElse(null);
            sharedFields = schema.properties().keySet();
        }
    }

    ObjectNode schema() {
        if (sharedBody == null) {
            return object(name -> true);
        }
        if (sharedFields.size() == properties.size()) {
            return sharedBody;
        }
        return Json.object()
                .set(
                        "allOf",
                        Json.array()
                                .add(object(name -> !sharedFields.contains(name)))
                                .add(sharedBody));
    }

    ObjectNode example() {
        ObjectNode arguments = Json.object();
        required.forEach(name -> arguments.set(name, Sample.of(requireNonNull(properties.get(name)))));
        return arguments;
    }

    private ObjectNode object(Predicate<String> included) {
        ObjectNode object = Json.object().put("type", "object");
        required.stream()
                .filter(included)
                .forEach(name -> object.withArrayProperty("required").add(name));
        ObjectNode written = object.putObject("properties");
        properties.forEach((name, schema) -> {
            if (included.test(name)) {
                written.set(name, shapes.write(schema));
            }
        });
        return object;
    }

    private void add(String field, Schema schema, boolean isRequired) {
        String name = field;
        if (readsAsTheCallers(Names.member(field))) {
            name = "target" + Names.pascal(field);
        } else if (!Portability.ARGUMENT_NAME.matcher(field).matches()) {
            name = Wording.toolName(field);
        }
        name = free(name);
        if (!name.equals(field)) {
            backend.withObjectProperty("rename").put(name, field);
        }
        put(name, schema, isRequired);
    }

    /** A call's organisation and scope are its caller's, so a field that chooses others is named for that. */
    private boolean readsAsTheCallers(String member) {
        return Marks.IDENTITY_FIELDS.contains(member) && (overwriteIdentity || !member.equals("userId"));
    }

    private static boolean holdsOnlyCredential(Schema body, OperationContract operation) {
        return body.has(Applicator.PROPERTIES)
                && body.properties().isEmpty()
                && body.parts().size() == 1
                && operation.credentialFields().stream().anyMatch(field -> field.place() == Binding.Place.BODY_FIELD);
    }

    private void put(String name, Schema schema, boolean isRequired) {
        boolean needsWords = schema.description().isBlank() && ToolDocumentation.isOpaque(name, schema);
        properties.put(
                name,
                needsWords ? schema.edit(keywords -> keywords.put("description", Wording.title(name) + ".")) : schema);
        if (isRequired) {
            required.add(name);
        }
    }

    private String free(String name) {
        return properties.containsKey(name) ? free(name + "Value") : name;
    }
}

package dev.chartermcp.codegen.scaffold;

import com.google.common.collect.Sets;
import dev.chartermcp.codegen.lint.ToolDocumentation;
import dev.chartermcp.codegen.model.FileSchema;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Body;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Secrets;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The input schema of a tool for one operation, and the part of the binding that goes with it. */
final class ArgumentsDraft {
    /** How a discriminator's parent says which of its children a value must fit. */
    private static final Set<Applicator> CHOICE = Sets.immutableEnumSet(Applicator.IF, Applicator.THEN);

    private final Map<String, Schema> properties = new LinkedHashMap<>();
    private final List<String> required = new ArrayList<>();

    /** What the arguments must satisfy together, as keywords of the input's root. */
    private final ObjectNode conditions = Json.object();

    private final ObjectNode example = Json.object();
    private final OperationContract operation;
    private final ObjectNode backend;
    private final SharedShapes shapes;
    private final ArgumentNames names;
    private @Nullable ObjectNode sharedBody;
    private Set<String> sharedFields = Set.of();

    ArgumentsDraft(OperationContract operation, ObjectNode backend, SharedShapes shapes, boolean overwriteIdentity) {
        this.operation = operation;
        this.backend = backend;
        this.shapes = shapes;
        List<Parameter> parameters = operation.parameters().stream()
                .filter(parameter -> !parameter.isAuthorization())
                .toList();
        Body body = operation.body();
        Schema sent = body == null || asksNothing(body) ? null : asArgument(body);
        boolean spreads = sent != null && spreads(sent, overwriteIdentity);
        names = new ArgumentNames(
                Stream.concat(
                                parameters.stream().map(Parameter::name),
                                spreads ? operation.bodyFields().keySet().stream() : Stream.empty())
                        .toList(),
                overwriteIdentity);
        parameters.forEach(this::addParameter);
        if (body != null && sent != null) {
            if (spreads) {
                addFields(body, sent);
            } else {
                addWhole(body, sent);
            }
        }
    }

    ObjectNode schema() {
        if (sharedBody == null) {
            return object(name -> true).setAll(conditions);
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
        return example;
    }

    private void addParameter(Parameter parameter) {
        String name = names.of(parameter.name(), parameter.in());
        boolean isShadowed = operation.parameters().stream()
                .takeWhile(other -> other.place() != parameter.place())
                .anyMatch(other -> other.name().equals(parameter.name()));
        rename(name, isShadowed ? parameter.qualifiedName() : parameter.name());
        Schema schema = explained(parameter.name(), Secrets.forArguments(parameter.schema()));
        JsonNode supplied = parameter.supplied().orElse(null);
        put(name, supplied == null ? schema : schema.edit(keywords -> keywords.set("default", supplied)));
        if (parameter.required() && supplied == null) {
            required.add(name);
            example.set(name, TextSample.from(sampleFor(parameter, schema), schema));
        }
    }

    /** A description may suggest what no request can carry, and that must not cost the tool. */
    private static JsonNode sampleFor(Parameter parameter, Schema schema) {
        JsonNode sample = Sample.of(schema);
        String text = sample.isString() ? sample.stringValue() : "";
        boolean isUnfit = switch (parameter.in()) {
            case "path" -> text.matches("\\.\\.?");
            case "header" -> !text.matches("[ -~]*");
            default -> false;
        };
        return isUnfit ? Sample.of(schema.edit(keywords -> keywords.remove(List.of("example", "examples")))) : sample;
    }

    private void addWhole(Body body, Schema schema) {
        String name = names.ofWholeBody();
        backend.put("body", name);
        put(
                name,
                schema.description().isBlank()
                        ? schema.edit(keywords -> keywords.put("description", "The request body."))
                        : schema);
        if (body.required()) {
            required.add(name);
        }
        if (!body.isSaidToBeOptional()) {
            example.set(name, Sample.of(schema));
        }
    }

    private void addFields(Body body, Schema schema) {
        JsonNode sample = Sample.of(schema);
        List<String> all = new ArrayList<>();
        List<String> needed = new ArrayList<>();
        schema.properties().forEach((field, property) -> {
            String name = names.of(field, "body");
            rename(name, field);
            all.add(name);
            Schema argument = explained(field, property);
            if (schema.requires(field)) {
                needed.add(name);
                argument = body.isSaidToBeOptional()
                        ? argument.withNote("Required if any other field of the body is given.")
                        : argument;
            }
            put(name, argument);
            if (sample.has(field)) {
                example.set(
                        name,
                        body.kind() == MediaKind.FORM
                                ? TextSample.from(sample.get(field), property)
                                : sample.get(field));
            }
        });
        boolean allOrNothing = body.isSaidToBeOptional() && !needed.isEmpty();
        if (allOrNothing) {
            all.forEach(name -> needed.stream()
                    .filter(other -> !other.equals(name))
                    .forEach(other -> conditions
                            .withObjectProperty("dependentRequired")
                            .withArrayProperty(name)
                            .add(other)));
        } else {
            required.addAll(needed);
        }
        if (schema.parts().size() > 1) {
            ObjectNode written =
                    FileSchema.abbreviated(schema.keeping(CHOICE::contains)).toJson();
            conditions.setAll(
                    written.retain(CHOICE.stream().map(Applicator::keyword).toList()));
        } else if (!allOrNothing
                && !schema.nullable()
                && !schema.keywords().has("additionalProperties")
                && properties.entrySet().containsAll(schema.properties().entrySet())) {
            sharedBody = shapes.reference(schema).orElse(null);
            sharedFields = schema.properties().keySet();
        }
    }

    /**
     * Whether each field of a body can be an argument. So can those of a discriminator's parent, whose children are
     * conditions on its fields, if these keep their names and the conditions allow the other arguments.
     */
    private boolean spreads(Schema body, boolean overwriteIdentity) {
        Set<String> fields = operation.bodyFields().keySet();
        if (!body.is("object")
                || fields.isEmpty()
                || operation.parameters().stream().anyMatch(parameter -> fields.contains(parameter.name()))) {
            return false;
        }
        if (body.parts().size() == 1) {
            return true;
        }
        ArgumentNames tried = new ArgumentNames(List.copyOf(fields), overwriteIdentity);
        List<Schema> children = Unions.alternativesOf(body.oneOrAny(Applicator.THEN));
        return body.parts().keySet().equals(Sets.union(CHOICE, Set.of(Applicator.PROPERTIES)))
                && !children.isEmpty()
                && (operation.parameters().isEmpty() || children.stream().noneMatch(Schema::isClosed))
                && fields.stream().allMatch(field -> tried.of(field, "body").equals(field));
    }

    private static Schema asArgument(Body body) {
        return Secrets.forArguments(body.sentSchema());
    }

    /** An object that held only the credential, or a form that may hold nothing. */
    private boolean asksNothing(Body body) {
        Schema schema = body.schema();
        boolean heldCredential =
                operation.credentialFields().stream().anyMatch(field -> field.place() == Binding.Place.BODY_FIELD);
        return schema.has(Applicator.PROPERTIES)
                && schema.properties().isEmpty()
                && schema.parts().size() == 1
                && (heldCredential || (schema.isClosed() && body.kind() != MediaKind.JSON));
    }

    private ObjectNode object(Predicate<String> included) {
        ObjectNode object = Json.object().put("type", "object");
        required.stream()
                .filter(included)
                .forEach(name -> object.withArrayProperty("required").add(name));
        ObjectNode written = object.putObject("properties");
        properties.forEach((name, schema) -> {
            if (included.test(name)) {
                written.set(name, shapes.write(FileSchema.abbreviated(schema)));
            }
        });
        return object;
    }

    private void rename(String name, String target) {
        if (!name.equals(target)) {
            backend.withObjectProperty("rename").put(name, target);
        }
    }

    private Schema explained(String field, Schema schema) {
        return names.obscures(field) ? schema.withNote("The API calls it `%s`.".formatted(field)) : schema;
    }

    private void put(String name, Schema schema) {
        boolean needsWords = schema.description().isBlank() && ToolDocumentation.isOpaque(name, schema);
        properties.put(name, needsWords ? schema.withNote(Wording.title(name) + ".") : schema);
    }
}

package dev.chartermcp.pact.source;

import dev.chartermcp.codegen.model.ToolExample;
import dev.chartermcp.codegen.scaffold.Sample;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Candidates;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.common.Json;
import dev.chartermcp.pact.model.Pin;
import dev.chartermcp.pact.model.Pin.Kind;
import dev.chartermcp.pact.model.Pin.Nulls;
import dev.chartermcp.spi.contract.Marks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/**
 * Works out what a tool relies on in a reply.
 *
 * @param read the paths that the tool selects or copies. They pass through lists
 * @param needed those of them without which it fails
 * @param supplied the result's own fields that the binding fills
 */
record ReplyPins(ToolExample example, Set<List<String>> read, Set<List<String>> needed, Set<String> supplied) {
    /** One value of the reply, as the backend describes it and as the tool's result does. Either may say nothing. */
    record Value(List<String> path, Candidates described, Candidates wanted) {
        static Value of(List<String> path, Stream<Schema> described, Stream<Schema> wanted) {
            return new Value(path, Candidates.of(described), Candidates.of(wanted));
        }

        /** The tool's own word comes first. */
        List<Schema> schemas() {
            List<Schema> own = withoutNull(wanted);
            return own.stream().allMatch(schema -> schema.types().isEmpty() && !schema.marked(Marks.ANY_JSON))
                    ? withoutNull(described)
                    : own;
        }

        Stream<Schema> all() {
            return Stream.concat(described.all().stream(), wanted.all().stream());
        }

        Value field(String name) {
            return of(
                    Stream.concat(path.stream(), Stream.of(name)).toList(),
                    described.field(name).stream(),
                    wanted.field(name).stream());
        }
    }

    Pin of(Value value, boolean required) {
        Set<String> types = value.schemas().stream()
                .flatMap(schema -> schema.types().isEmpty() ? Stream.of("any") : schema.types().stream())
                .map(type -> type.equals("integer") ? "number" : type)
                .collect(Collectors.toSet());
        String type = types.size() == 1 ? types.iterator().next() : "any";
        if (type.equals("any") && types.size() <= 1 && !namesIn(value).isEmpty()) {
            type = "object";
        }
        Nulls nulls = nullsOf(value, required && !type.equals("array"));
        return switch (type) {
            case "object" -> object(value, required, nulls);
            case "array" -> list(value, required, nulls);
            default ->
                new Pin(type.equals("any") ? Kind.ANY : Kind.SCALAR, sample(value), required, nulls, Map.of(), null);
        };
    }

    private Pin list(Value value, boolean required, Nulls nulls) {
        Pin items =
                of(Value.of(value.path(), value.described().items().stream(), value.wanted().items().stream()), true);
        Pin each = items.kind() == Kind.ANY ? null : items;
        return new Pin(Kind.LIST, Json.array(), required, nulls, Map.of(), each);
    }

    private Pin object(Value value, boolean required, Nulls nulls) {
        Map<String, Pin> fields = new LinkedHashMap<>();
        for (String name : namesIn(value)) {
            Value field = value.field(name);
            boolean isNeeded = requires(value, name) || isNeeded(field);
            boolean mayLack = example.mayLack(field.path())
                    || field.all().anyMatch(Schema::mayBeWithheld)
                    || isOfSomeAlternatives(value, name);
            if (isNeeded || !mayLack) {
                fields.put(name, of(field, isNeeded));
            }
        }
        List<Schema> values = withoutNull(value.wanted()).stream()
                .filter(schema -> schema.properties().isEmpty())
                .flatMap(schema -> schema.one(Applicator.ADDITIONAL_PROPERTIES).stream())
                .toList();
        if (fields.isEmpty()
                && values.stream().anyMatch(schema -> !schema.names("required").isEmpty())) {
            Pin each = of(Value.of(value.field("*").path(), Stream.empty(), values.stream()), true);
            return new Pin(Kind.MAP, Json.object(), required, nulls, Map.of(), each);
        }
        return new Pin(Kind.OBJECT, Json.object(), required, nulls, fields, null);
    }

    /** The fields that the tool requires there, and then those that it reads. */
    private Set<String> namesIn(Value value) {
        Set<String> names = new LinkedHashSet<>();
        value.wanted().all().stream()
                .flatMap(schema -> schema.names("required").stream())
                .filter(name -> requires(value, name))
                .forEach(names::add);
        int depth = value.path().size();
        read.stream()
                .filter(path -> path.size() > depth && startsWith(path, value.path()))
                .forEach(path -> names.add(path.get(depth)));
        return names;
    }

    private boolean isNeeded(Value value) {
        return needed.stream().anyMatch(path -> startsWith(path, value.path()));
    }

    private boolean requires(Value value, String name) {
        List<Schema> wanted = withoutNull(value.wanted());
        return !wanted.isEmpty()
                && wanted.stream().allMatch(schema -> schema.requires(name))
                && !(value.path().isEmpty() && supplied.contains(name));
    }

    private static boolean isOfSomeAlternatives(Value value, String name) {
        List<Schema> listing = value.described().all().stream()
                .filter(schema -> !schema.properties().isEmpty()
                        && Unions.choicesOf(schema).isEmpty())
                .toList();
        boolean isCommon = value.described().all().stream()
                .anyMatch(schema -> !Unions.choicesOf(schema).isEmpty()
                        && schema.properties().containsKey(name));
        return !isCommon
                && listing.size() > 1
                && listing.stream().anyMatch(schema -> !schema.properties().containsKey(name));
    }

    private Nulls nullsOf(Value value, boolean required) {
        boolean wantsNull = value.wanted().all().stream().anyMatch(Schema::nullable);
        boolean isCopied = isNeeded(value) && value.described().all().stream().noneMatch(Schema::nullable);
        if (required && !wantsNull && (isCopied || !value.wanted().all().isEmpty())) {
            return Nulls.REFUSED;
        }
        return value.all().anyMatch(Schema::nullable) ? Nulls.DESCRIBED : Nulls.TOLERATED;
    }

    /** The description's own schema still has the enums and formats. */
    private static JsonNode sample(Value value) {
        List<Schema> choices = new ArrayList<>(value.schemas());
        withoutNull(value.described()).stream()
                .filter(schema -> !choices.isEmpty()
                        && schema.types().equals(choices.get(0).types()))
                .findFirst()
                .ifPresent(schema -> choices.add(0, schema));
        JsonNode sample = choices.isEmpty() ? Json.object().stringNode("example") : Sample.of(choices.get(0));
        return sample.isString() ? Json.object().stringNode(StringUtils.left(sample.stringValue(), 200)) : sample;
    }

    private static List<Schema> withoutNull(Candidates candidates) {
        return candidates.all().stream()
                .filter(schema -> !Unions.isNull(schema))
                .toList();
    }

    private static boolean startsWith(List<String> path, List<String> start) {
        return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
    }
}

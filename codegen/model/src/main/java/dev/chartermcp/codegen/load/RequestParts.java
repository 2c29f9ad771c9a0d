package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Candidates;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Unions;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Marks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The parameters and body fields of an operation, by the names that a binding may call them. */
final class RequestParts {
    /** With {@code ofAnAlternative}, it is a field of a body that is a union, which only a whole body can fill. */
    record Part(Place place, String name, boolean ofAnAlternative, Supplier<Schema> schema) {}

    private final OperationContract operation;
    private final Map<String, Part> plain = new LinkedHashMap<>();
    private final Map<String, Part> qualified = new HashMap<>();

    RequestParts(OperationContract operation) {
        this.operation = operation;
        operation
                .parameters()
                .forEach(parameter -> add(
                        parameter.qualifiedName(),
                        new Part(parameter.place(), parameter.name(), false, parameter::schema)));
        OperationContract.Body body = operation.body();
        if (body != null && !body.schema().marked(Marks.FILE)) {
            for (String field : Candidates.of(Stream.of(body.schema())).fieldNames()) {
                boolean ofAnAlternative = !operation.bodyFields().containsKey(field);
                add("body." + field, new Part(Place.BODY_FIELD, field, ofAnAlternative, () -> schemaOf(field, body)));
            }
        }
    }

    OperationContract operation() {
        return operation;
    }

    /** A name that two parts share means the first, unless its place is given, as in {@code query.id}. */
    Optional<Part> named(String name) {
        return Optional.ofNullable(plain.getOrDefault(name, qualified.get(name)));
    }

    Set<String> names() {
        return plain.keySet();
    }

    /** The sentence for a name that is not among them. */
    String lacks(String name) {
        return "%s has no parameter or body field \"%s\".".formatted(operation.id(), name);
    }

    private void add(String qualifiedName, Part part) {
        plain.putIfAbsent(part.name(), part);
        qualified.put(qualifiedName, part);
    }

    private static Schema schemaOf(String field, OperationContract.Body body) {
        Schema sent = body.sentSchema();
        Schema own = sent.properties().get(field);
        return own != null ? own : Unions.anyOf(Candidates.of(Stream.of(sent)).field(field));
    }
}

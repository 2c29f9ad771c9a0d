package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Binding.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out from a tool's {@code backend} block where each argument goes in the request. */
record Binder(Source backend, OperationContract operation, Findings findings) {
    static Optional<Binding> bind(
            Source backend, Schema input, Map<String, OperationContract> operations, Findings findings) {
        Source id = backend.get("operationId");
        findings.requireKnown(id.at(), "backend operation", id.text(), operations.keySet());
        return Optional.ofNullable(operations.get(id.text()))
                .map(operation -> new Binder(backend, operation, findings).bind(input));
    }

    private Binding bind(Schema input) {
        Set<String> known = input.properties().keySet();
        Source rename = backend.get("rename");
        Source wholeBody = backend.get("body");
        rename.fields().forEach((argument, target) -> findings.requireKnown(target.at(), "argument", argument, known));
        if (wholeBody.exists()) {
            findings.requireKnown(wholeBody.at(), "argument", wholeBody.text(), known);
        }
        List<Route> arguments = new ArrayList<>();
        input.properties().forEach((argument, schema) -> {
            if (wholeBody.text().equals(argument) && operation.body() != null) {
                arguments.add(new Route(argument, Place.WHOLE_BODY, argument));
            } else if (rename.has(argument)) {
                route(
                                argument,
                                rename.get(argument).text(),
                                rename.get(argument).at())
                        .ifPresent(arguments::add);
            } else {
                route(argument, argument, schema.at()).ifPresent(arguments::add);
            }
        });
        List<Route> callerFields = new ArrayList<>();
        backend.get("caller")
                .fields()
                .forEach((field, source) ->
                        route(source.text(), field, source.at()).ifPresent(callerFields::add));
        return new Binding(
                operation.id(),
                List.copyOf(arguments),
                List.copyOf(callerFields),
                backend.has("wrap") ? backend.get("wrap").text() : null,
                backend.get("copy").mapFields(Source::text),
                backend.get("constants").mapFields(Source::value));
    }

    /** A name that two parts of the request share means the first, unless its place is given, as in {@code query.id}. */
    private Optional<Route> route(String source, String name, Location at) {
        Map<String, Route> plain = new LinkedHashMap<>();
        Map<String, Route> qualified = new HashMap<>();
        operation.parameters().forEach(parameter -> {
            Route route = new Route(source, parameter.place(), parameter.name());
            plain.putIfAbsent(parameter.name(), route);
            qualified.put(parameter.qualifiedName(), route);
        });
        operation.bodyFields().keySet().forEach(field -> {
            Route route = new Route(source, Place.BODY_FIELD, field);
            plain.putIfAbsent(field, route);
            qualified.put("body." + field, route);
        });
        Route found = plain.getOrDefault(name, qualified.get(name));
        if (found == null) {
            findings.add(
                    at,
                    Rule.BINDING,
                    "%s has no parameter or body field \"%s\".".formatted(operation.id(), name),
                    (Nearest.didYouMean(name, plain.keySet()) + " Use backend.rename where the names differ.").strip());
        }
        return Optional.ofNullable(found);
    }
}

package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Location;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Binding.Route;
import dev.chartermcp.spi.contract.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out from a tool's {@code backend} block where each argument goes in the request, and what is kept of the reply. */
record Binder(Source backend, OperationContract operation, RequestParts parts, Findings findings) {
    /** The {@code written} tool with its binding, and with its schemas as that leaves them. */
    static Optional<ToolContract> bind(
            ToolContract written, Map<String, OperationContract> operations, Findings findings) {
        Source backend = written.source().get("backend");
        Source id = backend.get("operationId");
        findings.requireKnown(id.at(), "backend operation", id.text(), operations.keySet());
        return Optional.ofNullable(operations.get(id.text()))
                .map(operation -> new Binder(backend, operation, new RequestParts(operation), findings).bind(written));
    }

    private ToolContract bind(ToolContract written) {
        FixedValues fixed = new FixedValues(backend, parts, arguments(written.input()), findings);
        List<Route> callerFields = new ArrayList<>();
        backend.get("caller")
                .fields()
                .forEach((field, source) ->
                        route(source.text(), field, source.at()).ifPresent(callerFields::add));
        Selection selection = new SelectedFields(operation, backend, findings).selection();
        Binding binding = new Binding(
                operation.id(),
                fixed.otherArguments(),
                List.copyOf(callerFields),
                fixed.values(),
                selection,
                backend.has("wrap") ? backend.get("wrap").text() : null,
                backend.get("copy").mapFields(Source::text),
                backend.get("constants").mapFields(Source::value));
        return new ToolContract(
                written.source().changing("examples", examples -> examples.map(fixed::takenFromExample)),
                written.modes(),
                fixed.takenFrom(written.input()),
                selection.keepsAll() ? written.output() : SelectedOutput.of(written, binding, operation),
                binding);
    }

    private List<Route> arguments(Schema input) {
        Set<String> known = input.properties().keySet();
        Source rename = backend.get("rename");
        Source wholeBody = backend.get("body");
        rename.fields().forEach((argument, target) -> findings.requireKnown(target.at(), "argument", argument, known));
        if (wholeBody.exists()) {
            findings.requireKnown(wholeBody.at(), "argument", wholeBody.text(), known);
        }
        List<Route> arguments = new ArrayList<>();
        input.properties().forEach((argument, schema) -> {
            Source target = rename.get(argument);
            if (wholeBody.text().equals(argument) && operation.body() != null) {
                arguments.add(new Route(argument, Place.WHOLE_BODY, argument));
            } else if (target.exists()) {
                route(argument, target.text(), target.at()).ifPresent(arguments::add);
            } else {
                route(argument, argument, schema.at()).ifPresent(arguments::add);
            }
        });
        return arguments;
    }

    private Optional<Route> route(String source, String name, Location at) {
        Optional<RequestParts.Part> found = parts.named(name).filter(part -> !part.ofAnAlternative());
        if (found.isEmpty()) {
            findings.add(
                    at,
                    Rule.BINDING,
                    parts.lacks(name),
                    (Nearest.didYouMean(name, parts.names()) + " Use backend.rename where the names differ.").strip());
        }
        return found.map(part -> new Route(source, part.place(), part.name()));
    }
}

package dev.chartermcp.codegen.lint;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Binding.Route;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that valid arguments always make a whole request. */
record RequestBinding(ToolContract tool, Binding binding, OperationContract operation, Findings findings) {
    void check() {
        operation.parameters().stream()
                .filter(parameter -> !parameter.isAuthorization())
                .forEach(parameter ->
                        checkPart(parameter.place(), parameter.name(), parameter.required(), parameter.schema()));
        OperationContract.Body body = operation.body();
        if (body == null) {
            return;
        }
        Optional<Route> whole =
                routes().filter(route -> route.place() == Place.WHOLE_BODY).findFirst();
        if (whole.isPresent()) {
            checkPart(Place.WHOLE_BODY, whole.get().name(), body.required(), body.schema());
            routes().filter(route -> route.place() == Place.BODY_FIELD)
                    .forEach(route -> report(
                            Rule.BINDING,
                            "\"%s\" goes into the body, but \"%s\" is the whole body."
                                    .formatted(route.source(), whole.get().source()),
                            "Remove one of the two."));
        } else if (body.required() && !body.schema().is("object")) {
            report(
                    Rule.BINDING,
                    "%s needs a body that is not an object.".formatted(operation.id()),
                    "Name the argument that holds it in backend.body.");
        } else {
            operation
                    .bodyFields()
                    .forEach((name, field) -> checkPart(
                            Place.BODY_FIELD,
                            name,
                            body.required() && body.schema().requires(name),
                            field));
        }
    }

    private void checkPart(Place place, String name, boolean required, Schema wanted) {
        List<Route> sources = routes().filter(
                        route -> route.place() == place && route.name().equals(name))
                .toList();
        if (sources.size() > 1) {
            report(
                    Rule.BINDING,
                    "More than one value goes to \"%s\".".formatted(name),
                    "Remove one, or rename it in backend.rename.");
        } else if (sources.isEmpty() && required) {
            report(
                    Rule.BINDING,
                    "%s requires \"%s\", and nothing supplies it.".formatted(operation.id(), name),
                    "Add a required argument of that name, or fill it in backend.caller.");
        } else if (!sources.isEmpty() && binding.arguments().contains(sources.get(0))) {
            String argument = sources.get(0).source();
            if (required && !tool.input().requires(argument)) {
                report(
                        Rule.BINDING,
                        "%s requires \"%s\", but the argument \"%s\" is optional."
                                .formatted(operation.id(), name, argument),
                        "List it in required.");
            }
            Schema given = requireNonNull(tool.input().properties().get(argument));
            // Outside the body, everything is sent as text.
            boolean isText = (place != Place.BODY_FIELD && place != Place.WHOLE_BODY)
                    && wanted.is("string")
                    && !given.is("object");
            if (!isText && !given.hasTypeWithin(wanted)) {
                findings.add(
                        given.at(),
                        Rule.BINDING_TYPE,
                        "\"%s\" is of type %s, but %s takes %s."
                                .formatted(argument, given.typeName(), operation.id(), wanted.typeName()),
                        "Make the two agree, best by a $ref to one definition.");
            }
        }
    }

    private Stream<Route> routes() {
        return Stream.concat(binding.arguments().stream(), binding.callerFields().stream());
    }

    private void report(Rule rule, String message, String hint) {
        findings.add(tool.source().get("backend").at(), rule, message, hint);
    }
}

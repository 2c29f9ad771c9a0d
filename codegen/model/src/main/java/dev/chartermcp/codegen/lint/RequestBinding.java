package dev.chartermcp.codegen.lint;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.FileSchema;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolContract;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Binding.Route;
import dev.chartermcp.spi.contract.Marks;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks that valid arguments always make a whole request. */
record RequestBinding(ToolContract tool, Binding binding, OperationContract operation, Findings findings) {
    void check() {
        operation.parameters().stream()
                .filter(parameter -> !parameter.isAuthorization())
                .forEach(parameter -> argumentFor(
                                parameter.place(),
                                parameter.name(),
                                parameter.required() && parameter.supplied().isEmpty())
                        .ifPresent(argument -> checkParameter(argument, parameter)));
        OperationContract.Body body = operation.body();
        if (body == null) {
            return;
        }
        Schema wanted = body.sentSchema();
        Optional<Route> whole =
                routes().filter(route -> route.place() == Place.WHOLE_BODY).findFirst();
        if (whole.isPresent()) {
            argumentFor(Place.WHOLE_BODY, whole.get().name(), body.required())
                    .ifPresent(argument -> checkInBody(argument, wanted));
            routes().filter(route -> route.place() == Place.BODY_FIELD)
                    .forEach(route -> report(
                            Rule.BINDING,
                            "\"%s\" goes into the body, but \"%s\" is the whole body."
                                    .formatted(route.source(), whole.get().source()),
                            "Remove one of the two."));
        } else if (body.required() && (!wanted.is("object") || wanted.marked(Marks.FILE))) {
            report(
                    Rule.BINDING,
                    "%s needs a body that is %s."
                            .formatted(operation.id(), wanted.marked(Marks.FILE) ? "a file" : "not an object"),
                    "Name the argument that holds it in backend.body.");
        } else {
            operation
                    .bodyFields()
                    .keySet()
                    .forEach(name -> argumentFor(Place.BODY_FIELD, name, body.required() && wanted.requires(name))
                            .ifPresent(argument -> checkInBody(
                                    argument, requireNonNull(wanted.properties().get(name)))));
        }
    }

    /** Reports a part that has too many sources or too few, and gives the argument that fills it, if one does. */
    private Optional<String> argumentFor(Place place, String name, boolean required) {
        List<Route> sources = routes().filter(
                        route -> route.place() == place && route.name().equals(name))
                .toList();
        long fixed = binding.fixed().stream()
                .filter(value -> value.fills(place, name))
                .count();
        if (sources.size() + fixed > 1) {
            report(
                    Rule.BINDING,
                    "More than one value goes to \"%s\".".formatted(name),
                    "Remove one, or rename it in backend.rename.");
        } else if (sources.isEmpty() && fixed == 0 && required) {
            report(
                    Rule.BINDING,
                    "%s requires \"%s\", and nothing supplies it.".formatted(operation.id(), name),
                    "Add a required argument of that name, or fill it in backend.fixed or backend.caller.");
        } else if (!sources.isEmpty() && binding.arguments().contains(sources.get(0))) {
            String argument = sources.get(0).source();
            if (required && !tool.input().requires(argument)) {
                report(
                        Rule.BINDING,
                        "%s requires \"%s\", but the argument \"%s\" is optional."
                                .formatted(operation.id(), name, argument),
                        "List it in required.");
            }
            return Optional.of(argument);
        }
        return Optional.empty();
    }

    private void checkParameter(String argument, OperationContract.Parameter parameter) {
        Schema given = schemaOf(argument);
        Schema wanted = parameter.schema();
        // Outside the body everything is sent as text, and a list may be given already joined.
        boolean isText = (wanted.is("string") || parameter.isJoinedList()) && !given.is("object");
        if (FileSchema.anyIn(given)) {
            reportFile(argument, given, "Only a multipart body, or a body of bytes, can carry one.");
        } else if (!isText) {
            checkType(argument, given, wanted);
        }
    }

    private void checkInBody(String argument, Schema wanted) {
        Schema given = schemaOf(argument);
        if (FileSchema.anyIn(given) && !FileSchema.anyIn(wanted)) {
            reportFile(
                    argument,
                    given,
                    "Give the body's schema \"format: binary\" there, in a multipart body or a body of bytes.");
        } else if (isFile(wanted) && !isFile(given)) {
            findings.add(
                    given.at(),
                    Rule.BINDING,
                    "%s takes a file, but \"%s\" is none.".formatted(operation.id(), argument),
                    "Describe the argument, or a list's items, as {\"x-file\": true}.");
        } else {
            checkType(argument, given, wanted);
        }
    }

    private static boolean isFile(Schema schema) {
        return schema.one(Applicator.ITEMS).orElse(schema).marked(Marks.FILE);
    }

    private void reportFile(String argument, Schema given, String hint) {
        findings.add(
                given.at(),
                Rule.BINDING,
                "\"%s\" holds a file, but %s takes none there.".formatted(argument, operation.id()),
                hint);
    }

    private void checkType(String argument, Schema given, Schema wanted) {
        if (!given.hasTypeWithin(wanted)) {
            findings.add(
                    given.at(),
                    Rule.BINDING_TYPE,
                    "\"%s\" is of type %s, but %s takes %s."
                            .formatted(argument, given.typeName(), operation.id(), wanted.typeName()),
                    "Make the two agree, best by a $ref to one definition.");
        }
    }

    private Schema schemaOf(String argument) {
        return requireNonNull(tool.input().properties().get(argument));
    }

    private Stream<Route> routes() {
        return Stream.concat(binding.arguments().stream(), binding.callerFields().stream());
    }

    private void report(Rule rule, String message, String hint) {
        findings.add(tool.source().get("backend").at(), rule, message, hint);
    }
}

package dev.chartermcp.codegen.lint;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.MediaKind;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.ToolExample;
import dev.chartermcp.codegen.model.ToolExample.StateValue;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Binding;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Marks;
import dev.chartermcp.spi.contract.Operation;
import java.util.Optional;
import java.util.Set;

/** Checks that an example's request can be sent, and that a verifier can put a state's values into it. */
record ExampleRequest(ToolExample example, OperationContract operation, Findings findings) {
    private static final String ASK_THE_STATE =
            "Leave it out of fromState, and have the state use the example's value.";

    void check() {
        Source arguments = example.source().get("arguments");
        arguments.fields().forEach((name, value) -> example.routeOf(name).ifPresent(route -> checkSent(route, value)));
        checkFiles(example.tool().input(), "arguments", arguments);
        if (example.given() == null && example.source().has("fromState")) {
            refuse(example.source().get("fromState"), "There is no state to take values from.", "Name one in given.");
        }
        example.fromState().forEach(this::checkFromState);
    }

    private void checkSent(Binding.Route route, Source value) {
        if (!value.value().isString()) {
            return;
        }
        String text = value.text();
        boolean isSegment = (operation.path() + "/").contains("/{" + route.name() + "}/") && isPlain(route);
        if (route.place() == Place.PATH
                && (text.isEmpty() || (isSegment && Set.of(".", "..").contains(text)))) {
            refuse(value, "\"%s\" in a path would reach another route.".formatted(text), "Give a real value.");
        } else if (route.place() == Place.HEADER && !text.matches("[ -~]*")) {
            refuse(value, "A header takes only printable ASCII.", "Correct the example.");
        }
    }

    private void checkFiles(Schema schema, String name, Source value) {
        if (!schema.marked(Marks.FILE)) {
            value.fields()
                    .forEach((field, inner) -> Optional.ofNullable(
                                    schema.properties().get(field))
                            .ifPresent(property -> checkFiles(property, field, inner)));
            schema.one(Applicator.ITEMS)
                    .ifPresent(items -> value.elements().forEach(item -> checkFiles(items, name, item)));
        } else if (value.value().isObject() && !hasContent(value)) {
            refuse(value, "The file \"%s\" needs either text or valid base64.".formatted(name), "Correct the example.");
        }
    }

    private static boolean hasContent(Source file) {
        String base64 = file.get("base64").text().replaceAll("\\s", "");
        if (base64.isEmpty()) {
            return file.has("text") || file.has("base64");
        }
        return file.get("text").text().isEmpty() && base64.matches("[\\w+/-]+={0,2}");
    }

    private void checkFromState(StateValue value) {
        String place = String.join(".", value.path());
        if (value.example().isMissingNode()) {
            refuse(
                    value.source(),
                    "The example has no argument \"%s\".".formatted(place),
                    ("Give it a value, which stands in until a state gives its own. "
                                    + Nearest.didYouMean(
                                            place, example.arguments().propertyNames()))
                            .strip());
        } else if (value.example().isContainer() || value.example().isNull()) {
            refuse(
                    value.source(),
                    "A state gives text, a number or a boolean, and \"%s\" is none.".formatted(place),
                    "Name a value inside it, as in labels.0 or body.id.");
        } else if (!value.name().matches("[A-Za-z_][\\w-]*")) {
            refuse(
                    value.source(),
                    "\"%s\" cannot be the name of a state's value.".formatted(value.name()),
                    "Use letters, digits, - and _, as in {\"%s\": \"itemId\"}.".formatted(place));
        } else if (example.routeOf(value.path().get(0))
                .filter(route -> canFill(route, value.path().size() - 1))
                .isEmpty()) {
            refuse(
                    value.source(),
                    "Pact cannot put a state's value where \"%s\" is sent. It fills only a plain path, query or header parameter, a value in a JSON body, or a form's field."
                            .formatted(place),
                    ASK_THE_STATE);
        }
    }

    /** {@code depth} is how far inside the argument the value is. */
    private boolean canFill(Binding.Route route, int depth) {
        MediaKind body =
                operation.body() == null ? MediaKind.BYTES : operation.body().kind();
        return switch (route.place()) {
            case PATH, QUERY, HEADER -> depth == 0 && isPlain(route);
            case COOKIE -> false;
            case BODY_FIELD -> body == MediaKind.JSON || (body == MediaKind.FORM && depth == 0);
            case WHOLE_BODY -> (body == MediaKind.JSON && depth > 0) || (body == MediaKind.FORM && depth == 1);
        };
    }

    private boolean isPlain(Binding.Route route) {
        return operation.parameters().stream()
                .filter(parameter -> parameter.is(route.place(), route.name()))
                .allMatch(parameter -> parameter.mediaType() == null
                        && parameter.style() != Operation.Style.LABEL
                        && parameter.style() != Operation.Style.MATRIX);
    }

    private void refuse(Source where, String message, String hint) {
        findings.add(where.at(), Rule.EXAMPLE, message, hint);
    }
}

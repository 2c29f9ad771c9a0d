package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Direction;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.schema.Values;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Marks;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Checks that a value of a binding's {@code fixed} can be sent, and fits its part of the request. */
record FixedValueCheck(OperationContract operation, RequestParts.Part part, Source written, Findings findings) {
    void check() {
        JsonNode value = written.value();
        Schema wanted = part.schema().get();
        Optional<Parameter> parameter = operation.parameters().stream()
                .filter(each -> each.is(part.place(), part.name()))
                .findFirst();
        if (parameter.filter(Parameter::isAuthorization).isPresent()
                || (wanted.marked(Marks.SECRET) && !value.isNull())) {
            refuse("is a secret, and contracts are published", "Make it an argument, or the server's credential.");
        } else if (parameter.isEmpty()) {
            checkAgainst(wanted, value);
        } else if (value.isNull()) {
            if (parameter.get().required()) {
                refuse("is required, and a null is never sent", "Give it a value.");
            }
        } else if (part.place() == Place.PATH && Set.of("", ".", "..").contains(value.stringValue("-"))) {
            refuse("would lead to another route", "Give it a value that names one thing.");
        } else if (part.place() == Place.HEADER && !value.stringValue("").matches("[ -~]*")) {
            refuse("is a header, which carries only one line of ASCII", "Give it such a value.");
        } else if (!(value.isString() && parameter.get().isJoinedList())) {
            checkAgainst(wanted, asSent(value, wanted));
        }
    }

    /** Outside the body, a number is sent as its text, and one value as a list of one would be. */
    private static JsonNode asSent(JsonNode value, Schema wanted) {
        if (value.isContainer()) {
            return value;
        }
        return wanted.is("array")
                ? Json.array().add(value)
                : wanted.is("string") ? StringNode.valueOf(value.asString()) : value;
    }

    private void checkAgainst(Schema wanted, JsonNode value) {
        // Within an object, so that each problem names it.
        Schema holder = new Schema(
                wanted.name(),
                wanted.at(),
                Json.object(),
                Map.of(Applicator.PROPERTIES, Map.of(part.name(), Direction.strict(wanted))));
        Values.problems(holder, Json.object().set(part.name(), value))
                .forEach(problem -> findings.add(
                        written.at(),
                        Rule.BINDING,
                        problem.message(),
                        "Correct the value, or the schema of %s.".formatted(operation.id())));
    }

    private void refuse(String why, String hint) {
        findings.add(written.at(), Rule.BINDING, "\"%s\" %s.".formatted(part.name(), why), hint);
    }
}

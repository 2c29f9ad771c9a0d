package dev.chartermcp.codegen.load;

import dev.chartermcp.codegen.diagnostics.Findings;
import dev.chartermcp.codegen.diagnostics.Rule;
import dev.chartermcp.codegen.load.RequestParts.Part;
import dev.chartermcp.codegen.schema.Applicator;
import dev.chartermcp.codegen.schema.Given;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.codegen.source.Source;
import dev.chartermcp.common.Nearest;
import dev.chartermcp.spi.contract.Binding.Fixed;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Binding.Route;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A binding's {@code fixed}, and what it takes out of the tool's arguments, so that its author need not. */
final class FixedValues {
    private final List<Fixed> values = new ArrayList<>();
    private final List<Route> arguments;

    FixedValues(Source backend, RequestParts parts, List<Route> arguments, Findings findings) {
        this.arguments = arguments;
        backend.get("fixed").fields().forEach((name, value) -> {
            // An author sees the argument, which may have another name than the request has for it.
            Optional<Part> part = parts.named(name)
                    .or(() -> parts.named(backend.get("rename").get(name).text()));
            if (part.isEmpty()) {
                findings.add(value.at(), Rule.BINDING, parts.lacks(name), Nearest.didYouMean(name, parts.names()));
            } else if (valueOf(part.get().place(), part.get().name()).isPresent()) {
                findings.add(
                        value.at(),
                        Rule.BINDING,
                        "\"%s\" is fixed twice.".formatted(part.get().name()),
                        "Remove one.");
            } else {
                new FixedValueCheck(parts.operation(), part.get(), value, findings).check();
                values.add(new Fixed(part.get().place(), part.get().name(), value.value()));
            }
        });
    }

    List<Fixed> values() {
        return List.copyOf(values);
    }

    /** Those that a caller still gives. */
    List<Route> otherArguments() {
        return arguments.stream()
                .filter(route -> valueOf(route.place(), route.name()).isEmpty())
                .toList();
    }

    Schema takenFrom(Schema input) {
        Schema rest = input;
        for (Route route : arguments) {
            Optional<Fixed> fixed = valueOf(route.place(), route.name());
            if (fixed.isPresent()) {
                rest = new Given(route.source(), fixed.get().value()).takenFrom(rest);
            }
            for (Fixed field : fieldsOf(route)) {
                Map<String, Schema> properties = new LinkedHashMap<>(rest.properties());
                properties.computeIfPresent(
                        route.source(), (name, body) -> new Given(field.name(), field.value()).takenFrom(body));
                rest = rest.with(Applicator.PROPERTIES, properties);
            }
        }
        return rest;
    }

    Source takenFromExample(Source example) {
        return values.isEmpty() ? example : example.changing("arguments", this::takenFromArguments);
    }

    private Source takenFromArguments(Source given) {
        Source rest = given;
        for (Route route : arguments) {
            if (valueOf(route.place(), route.name()).isPresent()) {
                rest = rest.without(route.source());
            }
            for (Fixed field : fieldsOf(route)) {
                rest = rest.changing(route.source(), body -> body.without(field.name()));
            }
        }
        return rest;
    }

    /** The fixed fields within an argument that is the whole body. */
    private List<Fixed> fieldsOf(Route argument) {
        return values.stream()
                .filter(fixed -> argument.place() == Place.WHOLE_BODY && fixed.place() == Place.BODY_FIELD)
                .toList();
    }

    private Optional<Fixed> valueOf(Place place, String name) {
        return values.stream().filter(fixed -> fixed.fills(place, name)).findFirst();
    }
}

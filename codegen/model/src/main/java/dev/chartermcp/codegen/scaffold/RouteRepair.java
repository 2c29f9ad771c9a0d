package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.schema.Names;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Mends the slips in a foreign operation's path and parameters whose meaning is plain, and tells {@code notes} of each. */
record RouteRepair(OperationContract operation, Consumer<String> notes) {

    /** These are about the connection and the message's framing, which no caller may choose. */
    private static final Set<String> TRANSPORT_HEADERS = Set.of(
            "accept-encoding",
            "connection",
            "content-length",
            "expect",
            "host",
            "keep-alive",
            "proxy-authorization",
            "te",
            "trailer",
            "transfer-encoding",
            "upgrade");

    OperationContract repaired() {
        PathTemplate path = PathTemplate.of(operation.path());
        List<Parameter> parameters = new ArrayList<>();
        for (String variable : path.variables()) {
            if (operation.parameters().stream().noneMatch(parameter -> parameter.is(Place.PATH, variable))) {
                notes.accept("The path's {%s} is not declared. It is taken for text.".formatted(variable));
                parameters.add(text(variable));
            }
        }
        for (Parameter parameter : operation.parameters()) {
            String fault = faultOf(parameter, path);
            if (fault.isEmpty()) {
                parameters.add(parameter);
            } else {
                notes.accept("The parameter \"%s\" %s. It was left out.".formatted(parameter.name(), fault));
            }
        }
        return operation.withRequest(operation.path(), parameters, operation.body());
    }

    private static String faultOf(Parameter parameter, PathTemplate path) {
        if (parameter.place() == Place.PATH && !path.variables().contains(parameter.name())) {
            return "has no place in the path";
        }

        boolean isTransport = parameter.place() == Place.HEADER
                && TRANSPORT_HEADERS.contains(parameter.name().toLowerCase(Locale.ROOT));
        return isTransport || parameter.isReservedHeader() ? "is a header that only the server may set" : "";
    }

    private Parameter text(String variable) {
        Schema schema = new Schema(
                Names.type(variable), operation.source().at(), Json.object().put("type", "string"), Map.of());
        return new Parameter(
                variable,
                Place.PATH,
                /* required= */ true,
                schema,
                Operation.Style.SIMPLE,
                /* explode= */ false,
                /* allowReserved= */ false,
                null);
    }
}

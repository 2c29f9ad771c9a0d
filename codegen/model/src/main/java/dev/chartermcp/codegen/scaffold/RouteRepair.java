package dev.chartermcp.codegen.scaffold;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.schema.Schema;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends the slips in a foreign operation's path and parameters whose meaning is plain, and tells {@code notes} of each. */
record RouteRepair(OperationContract operation, Consumer<String> notes) {

    private static final Pattern DECORATED = Pattern.compile("[+*]*([\\w.-]+)([+*?]|[:=].*)?");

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
        String plain = withPlainVariables();
        PathTemplate path = PathTemplate.of(plain);
        List<Parameter> parameters = new ArrayList<>();
        for (String variable : path.variables()) {
            if (!isDeclared(variable)) {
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
        return operation.withRequest(plain, parameters, operation.body());
    }

    /** Routers have their own signs around a name, as in {@code {key+}} and {@code {id:[0-9]+}}. */
    private String withPlainVariables() {
        String path = operation.path();
        for (String variable : PathTemplate.of(path).variables()) {
            Matcher name = DECORATED.matcher(variable);
            if (!isDeclared(variable) && name.matches() && isDeclared(name.group(1))) {
                notes.accept("The path's {%s} is taken for {%s}, which is sent as one segment."
                        .formatted(variable, name.group(1)));
                path = path.replace("{" + variable + "}", "{" + name.group(1) + "}");
            }
        }
        return path;
    }

    private boolean isDeclared(String variable) {
        return operation.parameters().stream().anyMatch(parameter -> parameter.is(Place.PATH, variable));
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
        Schema schema = Parameter.anyText(variable, operation.source().at());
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

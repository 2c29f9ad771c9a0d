package dev.chartermcp.codegen.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chartermcp.codegen.model.OperationContract;
import dev.chartermcp.codegen.model.OperationContract.Parameter;
import dev.chartermcp.codegen.model.PathTemplate;
import dev.chartermcp.codegen.naming.JavaKind;
import dev.chartermcp.spi.contract.Operation.Style;
import java.net.URLDecoder;
import java.util.List;
import java.util.Set;
import org.apache.commons.text.StringEscapeUtils;

/**
 * The requests that Spring gives to an operation's method in a controller.
 *
 * @param query the path's fixed parameters, each as {@code name} or {@code name=value}
 */
record ServerRoute(String method, String path, List<String> query) {
    private static final Set<String> ROUTABLE =
            Set.of("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "QUERY");

    static ServerRoute of(OperationContract operation) {
        PathTemplate path = PathTemplate.of(operation.path());
        return new ServerRoute(
                operation.method(),
                path.route(),
                path.fixedQuery().stream()
                        .map(pair -> URLDecoder.decode(pair.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8))
                        .toList());
    }

    /** Whether Spring knows the method. */
    boolean isRoutable() {
        return ROUTABLE.contains(method);
    }

    /** Whether Spring can fill a Java parameter from it. Any other is left for the controller to read from the exchange. */
    static boolean binds(Parameter parameter) {
        boolean isList = JavaKind.of(parameter.schema()) == JavaKind.LIST;
        return parameter.mediaType() == null
                && (parameter.style() == Style.SIMPLE || parameter.style() == Style.FORM)
                && JavaKind.of(isList ? JavaKind.elementOf(parameter.schema()) : parameter.schema())
                        .isScalar();
    }

    /** The annotation, as Java source. {@code HttpExchange} cannot tell routes apart by their query. */
    String annotation(boolean events) {
        if (query.isEmpty()) {
            return "@HttpExchange(method = \"%s\", url = %s%s)"
                    .formatted(method, literal(path), events ? ", accept = \"text/event-stream\"" : "");
        }
        return "@%1$s.RequestMapping(method = %1$s.RequestMethod.%2$s, path = %3$s, params = {%4$s}%5$s)"
                .formatted(
                        "org.springframework.web.bind.annotation",
                        method,
                        literal(path),
                        query.stream()
                                .map(pair -> '"' + StringEscapeUtils.escapeJava(pair) + '"')
                                .collect(joining(", ")),
                        events ? ", produces = \"text/event-stream\"" : "");
    }

    /** Spring evaluates placeholders and expressions in a controller's paths and names, so their opening sign is quoted. */
    static String literal(String text) {
        return '"' + StringEscapeUtils.escapeJava(text.replaceAll("([$#])\\{", "#{'$1'}{")) + '"';
    }
}

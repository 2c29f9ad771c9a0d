package dev.chartermcp.core.backend;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.contract.Operation;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Puts the server's credential in the parameters and body fields where an operation takes it. The operation is found by
 * method and path, as the backend finds it, so bound tools, generated clients and probes are served alike.
 */
public final class CredentialFields {
    private static final Pattern VARIABLE = Pattern.compile("\\{[^}]*}");

    private record Route(String method, Pattern path, List<Operation.CredentialField> fields) {}

    private final List<Route> routes;

    CredentialFields(List<Operation> operations) {
        boolean anyTakesIt =
                operations.stream().anyMatch(each -> !each.credentialFields().isEmpty());
        routes = operations.stream()
                .filter(operation -> anyTakesIt)
                .sorted(Comparator.comparing(CredentialFields::precedence))
                .map(operation ->
                        new Route(operation.method(), matching(operation.path()), operation.credentialFields()))
                .toList();
    }

    /** The ways in which a backend may echo {@code secret}: as it is, in a URL, or escaped in JSON text. */
    public static List<String> formsOf(String secret) {
        String quoted = StringNode.valueOf(secret).toString();
        return Stream.of(
                        UriUtils.encode(secret, UTF_8),
                        URLEncoder.encode(secret, UTF_8),
                        quoted.substring(1, quoted.length() - 1),
                        secret)
                .distinct()
                .toList();
    }

    /** The request to send. It holds the credential, so it must go nowhere but to the backend. */
    BackendRequest fill(BackendRequest request, Supplier<String> credentials) {
        List<Operation.CredentialField> fields = fieldsOf(request);
        if (fields.isEmpty()) {
            return request;
        }
        String credential = credentials.get();
        String target = request.target();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.putAll(request.headers());
        Object body = request.body();
        for (Operation.CredentialField field : fields) {
            switch (field.place()) {
                case QUERY ->
                    target += (target.contains("?") ? "&" : "?") + UriUtils.encode(field.name(), UTF_8) + "="
                            + UriUtils.encode(credential, UTF_8);
                case HEADER -> headers.put(field.name(), credential);
                case BODY_FIELD -> body = copyOf(body).put(field.name(), credential);
                case PATH, WHOLE_BODY -> throw new IllegalArgumentException("No credential goes in " + field.place());
            }
        }
        return new BackendRequest(request.method(), target, headers, body, request.isRead());
    }

    private List<Operation.CredentialField> fieldsOf(BackendRequest request) {
        for (Route route : routes) {
            if (route.method().equals(request.method())
                    && route.path()
                            .matcher(StringUtils.substringBefore(request.target(), '?'))
                            .matches()) {
                return route.fields();
            }
        }
        return List.of();
    }

    /** Sorts text before a variable, and more text before less, where two templates first differ. */
    private static String precedence(Operation operation) {
        String afterAnyText = String.valueOf(Character.MAX_VALUE);
        return VARIABLE.matcher(operation.path()).replaceAll(afterAnyText) + afterAnyText;
    }

    /** The body itself may be the call's own arguments. */
    private static ObjectNode copyOf(@Nullable Object body) {
        ObjectNode copy = Json.object();
        JsonNode tree = body instanceof JsonNode json ? json : Json.MAPPER.valueToTree(body);
        return tree instanceof ObjectNode fields ? copy.setAll(fields) : copy;
    }

    /** Every variable but the last ends at the first text that can follow it, so matching takes linear time. */
    private static Pattern matching(String template) {
        String[] texts = VARIABLE.split(template, -1);
        StringBuilder pattern = new StringBuilder(Pattern.quote(texts[0]));
        for (int i = 1; i < texts.length; i++) {
            pattern.append((i < texts.length - 1 ? "(?>[^/]+?%s)" : "[^/]+%s").formatted(Pattern.quote(texts[i])));
        }
        return Pattern.compile(pattern.toString());
    }
}

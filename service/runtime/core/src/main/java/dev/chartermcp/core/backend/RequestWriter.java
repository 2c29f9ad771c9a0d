package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.chartermcp.common.Json;
import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.encoding.BodyWriter;
import dev.chartermcp.core.backend.encoding.PathTemplate;
import dev.chartermcp.core.backend.encoding.Payload;
import dev.chartermcp.core.backend.encoding.StyledValue;
import dev.chartermcp.core.backend.encoding.TargetLength;
import dev.chartermcp.spi.ToolException;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.MediaTypes;
import dev.chartermcp.spi.contract.Operation;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Writes the requests of one operation, as its description says. No other code builds a URL or a body for a backend. Make one
 * for each operation and keep it; it is safe for any thread.
 */
public final class RequestWriter {
    /** For a reply whose type is not described. */
    private static final String ANYTHING = MediaTypes.JSON + ", */*;q=0.1";

    private final Operation operation;
    private final PathTemplate path;
    private final Map<Place, Map<String, StyledValue>> parameters = new EnumMap<>(Place.class);
    private final List<Operation.Parameter> supplied;
    private final Set<String> credentialsInBody;
    private final @Nullable BodyWriter body;
    private final String accept;

    public RequestWriter(Operation operation) {
        this.operation = operation;
        path = new PathTemplate(operation.path());
        for (Place place : Place.values()) {
            Set<String> names = credentialsIn(place);
            List<Operation.Parameter> here = operation.parameters().stream()
                    .filter(each -> each.place() == place)
                    .toList();
            here.forEach(parameter -> names.add(parameter.name()));
            names.addAll(place == Place.QUERY ? path.fixedNames() : Set.of());
            Map<String, StyledValue> byName =
                    place == Place.HEADER ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new HashMap<>();
            here.forEach(parameter -> byName.put(parameter.name(), new StyledValue(parameter, names)));
            parameters.put(place, byName);
        }
        supplied = operation.parameters().stream()
                .filter(each -> each.supplied() != null)
                .filter(each ->
                        each.place() != Place.QUERY || !path.fixedNames().contains(each.name()))
                .toList();
        credentialsInBody = credentialsIn(Place.BODY_FIELD);
        body = operation.body() == null ? null : new BodyWriter(operation.body(), credentialsInBody);
        accept = acceptOf(operation);
    }

    /** Begins a request. */
    public Draft draft() {
        return new Draft();
    }

    private Set<String> credentialsIn(Place place) {
        return operation.credentialFields().stream()
                .filter(field -> field.place() == place)
                .map(Operation.CredentialField::name)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static String acceptOf(Operation operation) {
        String declared = operation.replies().stream()
                .filter(reply -> reply.status() / 100 == 2)
                .flatMap(reply -> Stream.ofNullable(reply.mediaType()))
                .map(type -> type.equals("*/*") ? ANYTHING : type)
                .distinct()
                .collect(Collectors.joining(", "));
        return declared.isEmpty() ? ANYTHING : declared;
    }

    /**
     * A request being filled in, by one thread. Each method throws a {@link ToolException} with the code
     * {@code INVALID_ARGUMENTS} for a value that cannot be sent as it is. No value that it is given is changed.
     */
    public final class Draft {
        private final Map<String, String> variables = new HashMap<>();
        private final StringBuilder query = new StringBuilder();
        private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        private final List<Operation.Parameter> stillToSupply =
                supplied.isEmpty() ? supplied : new ArrayList<>(supplied);
        private @Nullable StringBuilder cookies;
        private @Nullable JsonNode wholeBody;
        private @Nullable ObjectNode fields;

        private Draft() {}

        /**
         * Gives a parameter, a field of the body or the whole body its value. A parameter that the operation does not declare,
         * such as the header {@code Accept}, is written in the default style of its place. A null parameter is left out.
         *
         * @param name as the backend knows it; ignored for the whole body
         */
        public Draft put(Place place, String name, JsonNode value) {
            switch (place) {
                case WHOLE_BODY -> wholeBody = value;
                case BODY_FIELD -> fields = (fields == null ? Json.object() : fields).set(name, value);
                case PATH, QUERY, HEADER, COOKIE -> putParameter(place, name, value);
            }
            return this;
        }

        /**
         * The request, with what the contract supplies. It writes the body, so call it off the event loops if that is large.
         *
         * @param isRead whether it changes nothing, and so may be sent twice
         * @param account is charged for a large body
         */
        public BackendRequest finish(boolean isRead, Account account) {
            while (!stillToSupply.isEmpty()) {
                Operation.Parameter parameter = stillToSupply.remove(0);
                putParameter(parameter.place(), parameter.name(), requireNonNull(parameter.supplied()));
            }
            StringBuilder target = path.fill(variables::get);
            if (!query.isEmpty()) {
                target.append(target.indexOf("?") < 0 ? '?' : '&').append(query);
            }
            TargetLength.check(target.length());
            headers.putIfAbsent("Accept", accept);
            if (cookies != null) {
                headers.merge(BackendRequest.COOKIE, cookies.toString(), (given, more) -> given + "; " + more);
            }
            Payload payload = payload(account);
            if (payload != null) {
                headers.put("Content-Type", payload.contentType());
            }
            return new BackendRequest(operation, target.toString(), headers, payload, isRead, 0);
        }

        private void putParameter(Place place, String name, JsonNode value) {
            if (value.isNull()) {
                return;
            }
            if (!stillToSupply.isEmpty()) {
                stillToSupply.removeIf(
                        each -> each.place() == place && each.name().equals(name));
            }
            StyledValue declared = requireNonNull(parameters.get(place)).get(name);
            StyledValue style = declared != null
                    ? declared
                    : new StyledValue(Operation.Parameter.plain(name, place, false, Json.object()), Set.of());
            if (place == Place.QUERY) {
                style.writePairs(value, (key, text) -> append(query, "&", key, text));
            } else if (place == Place.COOKIE) {
                style.writePairs(
                        value,
                        (key, text) ->
                                cookies = append(requireNonNullElseGet(cookies, StringBuilder::new), "; ", key, text));
            } else {
                String text = style.write(value);
                if (text != null) {
                    (place == Place.PATH ? variables : headers).put(name, text);
                }
            }
        }

        private @Nullable Payload payload(Account account) {
            if (body == null) {
                return null;
            }
            JsonNode value = wholeBody;
            Operation.Body described = requireNonNull(operation.body());
            if (fields != null || !credentialsInBody.isEmpty()) {
                ObjectNode merged = Json.object();
                if (value instanceof ObjectNode given) {
                    merged.setAll(given);
                }
                value = (fields == null ? merged : merged.setAll(fields)).remove(credentialsInBody);
            } else if (value == null && described.required() && BodyWriter.hasFields(described)) {
                value = Json.object();
            }
            return value == null ? null : body.write(value, headers, account);
        }
    }

    private static StringBuilder append(StringBuilder pairs, String separator, String name, String value) {
        pairs.append(pairs.isEmpty() ? "" : separator).append(name).append('=').append(value);
        TargetLength.check(pairs.length());
        return pairs;
    }
}

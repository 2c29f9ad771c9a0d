package dev.chartermcp.core.backend;

import static java.util.Objects.requireNonNull;

import dev.chartermcp.common.budget.Account;
import dev.chartermcp.core.backend.encoding.Escaping;
import dev.chartermcp.core.backend.encoding.Payload;
import dev.chartermcp.spi.contract.Binding.Place;
import dev.chartermcp.spi.contract.Operation;
import java.net.URI;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One request, as a {@link RequestWriter} wrote it, before credentials and identity are added.
 *
 * @param target the path and query, already encoded
 * @param headers with {@code Accept}, {@code Content-Type} and {@code Cookie}
 * @param isRead whether it changes nothing, and so may be sent twice
 * @param redirects how many led to it. After one, its target starts at the origin, and not at the backend's URL
 */
public record BackendRequest(
        Operation operation,
        String target,
        Map<String, String> headers,
        @Nullable Payload body,
        boolean isRead,
        int redirects) {

    static final String COOKIE = "Cookie";

    /** For the server's own occasional request, which has no parameter but those that the contract supplies. */
    public static BackendRequest of(Operation operation, @Nullable JsonNode body) {
        RequestWriter.Draft draft = new RequestWriter(operation).draft();
        if (body != null) {
            draft.put(Place.WHOLE_BODY, "", body);
        }
        return draft.finish(operation.method().equals("GET"), Account.unlimited());
    }

    public String method() {
        return operation.method();
    }

    /** What its request line has, if its operation is served at {@code base}. */
    String targetAt(URI base) {
        return redirects > 0 ? target : base.getRawPath() + target;
    }

    /**
     * With a value of the server's own, such as a credential, in place of any that it had under that name. In a header or a
     * cookie it is sent exactly as given. A field of the body must be among the operation's credential fields.
     */
    BackendRequest with(Place place, String name, String value) {
        return switch (place) {
            case QUERY -> {
                String query = StringUtils.substringAfter(target, '?');
                String changed = StringUtils.substringBefore(target, '?') + "?"
                        + replacing(query, "&", Escaping.ALL.apply(name), Escaping.ALL.apply(value));
                yield new BackendRequest(operation, changed, headers, body, isRead, redirects);
            }
            case HEADER -> withHeader(name, value);
            case COOKIE -> withHeader(COOKIE, replacing(headers.getOrDefault(COOKIE, ""), "; ", name, value));
            case BODY_FIELD ->
                new BackendRequest(
                        operation, target, headers, requireNonNull(body, name).with(name, value), isRead, redirects);
            case PATH, WHOLE_BODY -> throw new IllegalArgumentException("Nothing can be added to " + place);
        };
    }

    private BackendRequest withHeader(String name, String value) {
        Map<String, String> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        changed.putAll(headers);
        changed.put(name, value);
        return new BackendRequest(operation, target, changed, body, isRead, redirects);
    }

    private static String replacing(String pairs, String separator, String name, String value) {
        var kept = new StringJoiner(separator);
        for (String pair : StringUtils.split(pairs, separator.charAt(0))) {
            if (!StringUtils.substringBefore(pair, '=').strip().equals(name)) {
                kept.add(pair.strip());
            }
        }
        return kept.add(name + "=" + value).toString();
    }
}

package dev.chartermcp.pact.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chartermcp.common.Json;
import dev.chartermcp.spi.CharterFile;
import dev.chartermcp.spi.contract.MediaTypes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A request as the server writes it, less the credential, with examples in the places that a state fills.
 *
 * @param target the path and query, encoded, from the backend's base URL on
 * @param headers by name, in any case
 */
public record PactRequest(
        String method, String target, SortedMap<String, String> headers, CharterFile body, List<StateUse> uses) {
    public static final String CONTENT_TYPE = "Content-Type";

    private static final String BOUNDARY = "boundary=";

    /** A multipart body gets a fixed boundary, so that the same request is always the same bytes. */
    public static PactRequest of(String method, String target, Map<String, String> headers, byte[] body) {
        SortedMap<String, String> named = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        named.putAll(headers);
        String type = named.getOrDefault(CONTENT_TYPE, "");
        byte[] bytes = body;
        if (type.startsWith("multipart/") && type.contains(BOUNDARY)) {
            String content = new String(body, ISO_8859_1);
            String fixed = "charter-pact";
            for (int n = 1; content.contains(fixed); n++) {
                fixed = "charter-pact-" + n;
            }
            String drawn = StringUtils.substringAfter(type, BOUNDARY);
            bytes = content.replaceAll("--" + Pattern.quote(drawn), "--" + fixed)
                    .getBytes(ISO_8859_1);
            named.put(CONTENT_TYPE, StringUtils.substringBefore(type, BOUNDARY) + BOUNDARY + fixed);
        }
        return new PactRequest(
                method, target, Collections.unmodifiableSortedMap(named), CharterFile.of(bytes), List.of());
    }

    public PactRequest using(List<StateUse> others) {
        return new PactRequest(method, target, headers, body, others);
    }

    public String path() {
        return StringUtils.substringBefore(target, '?');
    }

    public String query() {
        return StringUtils.substringAfter(target, '?');
    }

    /** Absent if it has no body. */
    public @Nullable String contentType() {
        return headers.get(CONTENT_TYPE);
    }

    public boolean isForm() {
        return MediaTypes.essenceOf(headers.getOrDefault(CONTENT_TYPE, "")).equals(MediaTypes.FORM);
    }

    /** The body as a new tree, or a missing node unless it is a JSON object or list. */
    public JsonNode json() {
        try {
            JsonNode parsed = MediaTypes.isJson(headers.getOrDefault(CONTENT_TYPE, ""))
                    ? Json.MAPPER.readTree(new String(body.bytes(), UTF_8))
                    : MissingNode.getInstance();
            return parsed.isContainer() ? parsed : MissingNode.getInstance();
        } catch (JacksonException aFileOfAnyContent) {
            return MissingNode.getInstance();
        }
    }
}
